import * as vscode from 'vscode';
import { withoutLinks } from './notify';

/** VS Code shows only three notifications in 800 ms, so a few quick steps would crowd out their own result. */
const QUIET_MS = 500;

/** A notification with a Cancel button, for work that takes more than a moment. */
export async function withProgress<Result>(
  title: string,
  work: (signal: AbortSignal, report: (message: string) => void) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  let shown: vscode.Progress<{ message?: string }> | undefined;
  let latest: string | undefined;
  const result = work(controller.signal, (message) => {
    latest = withoutLinks(message);
    shown?.report({ message: latest });
  });

  const timer = setTimeout(() => {
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    void vscode.window.withProgress(options, (progress, token) => {
      shown = progress;
      progress.report({ message: latest });
      token.onCancellationRequested(() => controller.abort());
      return Promise.allSettled([result]);
    });
  }, QUIET_MS);

  try {
    return await result;
  } catch (error) {
    throw controller.signal.aborted ? new vscode.CancellationError() : error;
  } finally {
    clearTimeout(timer);
  }
}

import * as vscode from 'vscode';
import type { ServerPlan } from '../../model/local-server/command';
import { startLocalServer } from '../../model/local-server/start';
import { notify } from '../notify';
import { chooseServer } from './choose-server';
import { announceConnection, examine } from './examine';
import type { ModelState, OwnServer } from './model-state';
import { currentSettings } from './read-settings';
import { createServerTerminal } from './server-terminal';
import { withProgress } from '../with-progress';

/** Runs a model server in a terminal of this window, waits until it is ready, and connects to it. */
export async function startServer(state: ModelState): Promise<void> {
  const running = state.ownServer;
  if (running) {
    running.show();
    notify('info', 'The model server is already running.', { 'Stop It': () => running.stop() });
    return;
  }
  const plan = await chooseServer(state.context);
  await withProgress(`Starting ${plan.kind}`, (signal, report) => launch(state, plan, signal, report));
  const settings = state.ownServer && (await currentSettings(state));
  if (settings) announceConnection(await examine(settings));
}

async function launch(
  state: ModelState,
  plan: ServerPlan,
  cancelled: AbortSignal,
  onProgress: (doing: string) => void,
): Promise<void> {
  const stopped = new AbortController();
  const terminal = createServerTerminal(plan.kind, () => stopped.abort());
  const own: OwnServer = { stop: () => stopped.abort(), show: () => terminal.show() };
  const forget = (): void => {
    if (state.ownServer === own) state.ownServer = undefined;
    state.changed();
  };
  state.ownServer?.stop();
  state.ownServer = own;
  state.changed();
  cancelled.addEventListener('abort', () => own.stop());

  const { pty, ready, endpoint, apiKey } = await startLocalServer(plan, {
    onOutput: (text) => terminal.write(text),
    onProgress,
  }).catch((error: unknown) => {
    terminal.dispose();
    forget();
    throw error;
  });
  terminal.attach(pty);
  terminal.show();

  const kill = (): void => pty.kill();
  if (stopped.signal.aborted) kill();
  stopped.signal.addEventListener('abort', kill);
  pty.onExit(() => {
    stopped.signal.removeEventListener('abort', kill);
    forget();
    if (own.connection && !stopped.signal.aborted) {
      notify('warning', `${plan.kind} has stopped.`, { 'Show Its Output': () => own.show() });
    }
  });

  const model = await ready.catch((error: unknown) => {
    throw stopped.signal.aborted ? new vscode.CancellationError() : error;
  });
  own.connection = { endpoint, apiKey, model };
  state.changed();
}

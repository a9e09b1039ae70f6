import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { CancellationError } from 'vscode';
import { withProgress } from '../../src/extension/with-progress';

const notifications = vi.hoisted(() => [] as { message?: string; isOpen: boolean; cancel?: () => void }[]);

vi.mock('vscode', () => ({
  CancellationError: class extends Error {},
  ProgressLocation: {},
  window: {
    async withProgress(_options: object, task: (progress: object, token: object) => Promise<unknown>) {
      const notification = { isOpen: true };
      notifications.push(notification);
      await task(
        { report: (update: object) => Object.assign(notification, update) },
        { onCancellationRequested: (cancel: () => void) => Object.assign(notification, { cancel }) },
      );
      notification.isOpen = false;
    },
  },
}));

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

beforeEach(() => {
  notifications.length = 0;
  vi.useFakeTimers();
});
afterEach(() => vi.useRealTimers());

test('quick work shows no notification, whether it succeeds or fails', async () => {
  const outcomes = Promise.allSettled([
    withProgress('Looking', () => pause(100).then(() => 'found')),
    withProgress('Looking', () => Promise.reject(new Error('refused'))),
  ]);
  await vi.runAllTimersAsync();

  expect(await outcomes).toMatchObject([{ value: 'found' }, { reason: { message: 'refused' } }]);
  expect(notifications).toEqual([]);
});

test('slow work shows what it last said, as text, until it ends', async () => {
  const result = withProgress('Checking', async (_signal, report) => {
    report('Asking [a model](command:quit)');
    await pause(2000);
    report('Asking again');
    await pause(2000);
    return 'answered';
  });

  await vi.advanceTimersByTimeAsync(1000);
  expect(notifications).toMatchObject([{ message: 'Asking [a model]\u200b(command:quit)', isOpen: true }]);
  await vi.runAllTimersAsync();
  expect(notifications).toMatchObject([{ message: 'Asking again', isOpen: false }]);
  expect(await result).toBe('answered');
});

test('Cancel stops the work and ends the command quietly', async () => {
  const outcome = withProgress(
    'Checking',
    (signal) => new Promise((_resolve, reject) => signal.addEventListener('abort', () => reject(new Error('aborted')))),
  ).catch((error: unknown) => error);

  await vi.advanceTimersByTimeAsync(1000);
  notifications[0]?.cancel?.();
  expect(await outcome).toBeInstanceOf(CancellationError);
});

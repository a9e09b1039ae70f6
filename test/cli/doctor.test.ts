import { expect, test } from 'vitest';
import { examineServer } from '../../src/agent/doctor';
import { serve } from '../agent/harness';
import { runCli } from '../support/cli';
import { jsonReply, terminalReply, type ScriptOptions } from '../support/scripted-server';

test('doctor passes a server that follows the protocol', async () => {
  const { url } = await serve([terminalReply('ls')], { apiKey: 'right' });
  const { stdout, code } = await runCli(['doctor', '--endpoint', url], { env: { CWELOC_API_KEY: 'right' } });
  expect(stdout).toMatch(
    /ok +Reach +vLLM.*\nok +Key.*\nok +Model +antares-1b.*raw.*\nok +Context +16,384.*\nok +Generation/,
  );
  expect(code).toBe(0);
});

test('doctor tries the prompt template that runs will use', async () => {
  const { url, requests } = await serve([terminalReply('ls')]);
  const { code } = await runCli(['doctor', url, '--prompt-template', 'training/short-prompt.txt']);
  expect([code, requests[0].prompt]).toEqual([0, expect.stringContaining('Find the vulnerable files. Tools:')]);
});

test('doctor fails a healthy-looking server whose model writes garbage', async () => {
  const { url } = await serve(['@'.repeat(500)]);
  const { stdout, code } = await runCli(['doctor', url, '--json']);
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({ ok: false, models: ['antares-1b'], context_length: 16_384 });
  expect(report.diagnoses.at(-1)).toMatchObject({ subject: 'Generation', detail: expect.stringContaining('bf16') });
  expect(code).toBe(2);
});

test.each<[string, Parameters<typeof serve>[0], ScriptOptions, string]>([
  ['a key that only a generation asks for', [jsonReply(401, {})], {}, 'Reach ok, Key failed'],
  ['a model that only talks', ['Looks fine.'], {}, 'Reach ok, Key ok, Model ok, Context ok, Generation failed'],
  [
    'a model that needs a reminder',
    ['Hm.', terminalReply('ls')],
    {},
    'Reach ok, Key ok, Model ok, Context ok, Generation warning',
  ],
  [
    'a short context',
    [terminalReply('ls')],
    { contextLength: 4096 },
    'Reach ok, Key ok, Model ok, Context warning, Generation ok',
  ],
])('doctor reports %s', async (_, replies, options, expected) => {
  const { url } = await serve(replies, options);
  const { diagnoses } = await examineServer(
    { endpoint: url },
    { signal: new AbortController().signal, onProgress() {} },
  );
  expect(diagnoses.map(({ subject, status }) => `${subject} ${status}`).join(', ')).toBe(expected);
});

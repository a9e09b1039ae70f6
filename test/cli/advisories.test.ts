import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { csafDocument, goRecord, json, npmAudit, osvRecord } from '../advisory/samples';
import { runCli } from '../support/cli';
import { makeFolder } from '../support/folders';
import { startOsvMock } from '../support/osv-mock';
import { startScriptedServer, submitReply, terminalReply } from '../support/scripted-server';

const app = makeFolder({
  '.gitignore': 'node_modules\n',
  'src/import.js': "const { extractAll } = require('unpackr');\nextractAll(upload);\n",
  'node_modules/unpackr/package.json': '{"version": "1.0.0"}',
  'node_modules/unpackr/extract.js':
    'function extractAll(entry) {\n  fs.writeFileSync(path.join(out, entry.name), entry.data);\n}\n',
});
const files = makeFolder({ 'advisory.txt': json(osvRecord), 'audit.json': json(npmAudit), 'go.json': json(goRecord) });

async function query(advisory: string, ...args: string[]) {
  const { stdout, ...rest } = await runCli(
    ['query', app, '--advisory', advisory, '--format', 'json', '--no-report', ...args],
    { cwd: files },
  );
  return { report: JSON.parse(stdout), ...rest };
}

test("`advisories` lists what was read, whatever the file's name", async () => {
  const { stdout, code } = await runCli(['advisories', join(files, 'advisory.txt'), '--format', 'json']);
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toEqual([
    {
      id: osvRecord.id,
      aliases: ['CVE-2031-1001'],
      cwes: ['CWE-22', 'CWE-59'],
      package: 'unpackr',
      summary: osvRecord.summary,
      withdrawn: false,
    },
  ]);
});

test('the list for people marks what is withdrawn or inferred', async () => {
  const input = Buffer.from(`\ufeff${json({ ...goRecord, withdrawn: '2031-01-01T00:00:00Z' })}`, 'utf16le');
  expect((await runCli(['advisories', '-'], { input })).stdout).toMatch(
    /GO-2031-0007 \(withdrawn\).*CWE-835 \(inferred\)/,
  );
});

test('a failed audit exits 2 with its cause, as JSON', async () => {
  const { stdout, code } = await runCli(['advisories', '-', '--format', 'json'], {
    input: '{"error": {"code": "ENOLOCK"}}',
  });
  expect(code).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({ status: 'failed', error: expect.stringContaining('ENOLOCK') });
});

test('a mistyped file name is not taken for prose', async () => {
  expect(await query('my audit.json')).toMatchObject({
    code: 2,
    report: { error: expect.stringContaining('no such file') },
  });
});

test('pasted text runs with the CWE that it suggests', async () => {
  const { report, code } = await query('A crafted archive causes a path traversal in extractAll');
  expect(code).toBe(0);
  expect(report.metadata.inferred_cwe_ids).toEqual(['CWE-22']);
  expect(report.findings[0].file_path).toBe('src/import.js');
});

test('a report with many advisories asks for a choice, then runs one or all', async () => {
  const [none, one, all] = await Promise.all([
    query('audit.json'),
    query('audit.json', '--pick', 'ghsa-FFFF-gggg-hhhh'),
    query('audit.json', '--all'),
  ]);
  expect(none).toMatchObject({ code: 2, stderr: expect.stringMatching(/--pick[^]*GHSA-ffff-gggg-hhhh[^]*NPM-9/) });
  expect(one.report.metadata.advisory_ids).toEqual(['GHSA-ffff-gggg-hhhh']);
  expect(all.report.metadata.advisory_ids).toEqual(['GHSA-ffff-gggg-hhhh', 'NPM-9']);
});

test("a CSAF document's id is shown, and picks what that document lists", async () => {
  const other = {
    document: { csaf_version: '2.1', tracking: { id: 'ACME-2031-2' } },
    vulnerabilities: [{ cve: 'CVE-2031-7007' }],
  };
  const file = join(makeFolder({ 'bulletins.json': json([csafDocument, other]) }), 'bulletins.json');
  const [listed, picked] = await Promise.all([runCli(['advisories', file]), query(file, '--pick', 'acme-2031-1')]);
  expect(listed.stdout).toMatch(/CVE-2031-4004.*in ACME-2031-1.*\nCVE-2031-7007.*in ACME-2031-2/);
  expect(picked.report.metadata.advisory_ids).toEqual(['CVE-2031-4004']);
});

test('for a dependency, it finds the flaw in the installed copy, or the places that use it', async () => {
  const [installed, usage] = await Promise.all([
    query('advisory.txt', '--ask', 'installed'),
    query('advisory.txt', '--ask', 'usage'),
  ]);
  expect(installed.report.findings[0].file_path).toBe('node_modules/unpackr/extract.js');
  expect(usage.report.findings).toMatchObject([{ file_path: 'src/import.js', origin: 'search' }]);
  expect(usage.stderr).toContain('text search, not proof');
});

test('OSV is asked for an id or its URL, and for a file only with --look-up', async () => {
  const osv = await startOsvMock([osvRecord]);
  onTestFinished(osv.close);
  const cwesOf = async (...args: string[]) =>
    JSON.parse(
      (await runCli(['advisories', ...args, '--json'], { cwd: files, env: { CWELOC_OSV_URL: osv.url } })).stdout,
    )[0].cwes;
  expect(await cwesOf('go.json')).toEqual([]);
  expect(osv.requests).toEqual([]);
  expect(await cwesOf(`https://example.org/advisories/${osvRecord.id.toLowerCase()}?from=mail`)).toEqual([
    'CWE-22',
    'CWE-59',
  ]);
  expect(await cwesOf('go.json', '--look-up')).toEqual(['CWE-22', 'CWE-59']);
  expect(osv.requests.map(({ path }) => path)).toEqual([`/v1/vulns/${osvRecord.id}`]);
});

test("the model gets the advisory's text after the CWE, unless the run keeps to the CWE", async () => {
  const promptWith = async (...args: string[]) => {
    const server = await startScriptedServer([terminalReply('ls src'), submitReply(['src/import.js'])]);
    onTestFinished(server.close);
    await query('advisory.txt', '--endpoint', server.url, ...args);
    return server.requests[0].prompt;
  };
  const [full, cweOnly] = await Promise.all([promptWith(), promptWith('--cwe-only')]);
  expect(full).toMatch(/CWE-22[^]*trusts entry names/);
  expect(cweOnly).toContain('CWE-22');
  expect(cweOnly).not.toContain('trusts entry names');
});

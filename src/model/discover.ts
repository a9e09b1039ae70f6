import { z } from 'zod';
import type { Connection } from './connection';
import { ModelFault, parseJson, type FaultKind } from './fault';
import { readBody } from './read-body';
import type { ServerKind } from './types';

export interface ListedModel {
  id: string;
  /** What vLLM loaded, when it serves it under another name. */
  source?: string;
  contextLength?: number;
}

export interface ServerFacts {
  server: ServerKind;
  /** Empty when the server does not list them. */
  models: ListedModel[];
}

const ANSWER_TIMEOUT_MS = 4000;
const length = z.int().positive().optional().catch(undefined);
const name = z.string().optional().catch(undefined);

const listingSchema = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      owned_by: name,
      root: name,
      status: z.object({ value: z.string() }).optional().catch(undefined),
      max_model_len: length,
      context_length: length,
      meta: z.object({ n_ctx: length }).optional().catch(undefined),
    }),
  ),
});

const OWNERS = new Map<string | undefined, ServerKind>([
  ['vllm', 'vLLM'],
  ['llamacpp', 'llama-server'],
  ['sglang', 'SGLang'],
  ['organization_owner', 'LM Studio'],
]);

/** A server without a list may still generate. */
const NO_LIST: FaultKind[] = ['no-route', 'refused', 'cut', 'not-a-model-server', 'unknown-model'];

/** Asks the server what it is and what it serves. Sends nothing about any repository. */
export async function discoverServer(connection: Connection, signal: AbortSignal): Promise<ServerFacts> {
  const { api, root } = connection.endpoint;
  const listing = await ask(connection, `${api}/models`, signal).catch((error: unknown) => {
    if (!(error instanceof ModelFault && NO_LIST.includes(error.kind))) throw error;
  });
  const listed = listingSchema.safeParse(listing).data?.data ?? [];
  const models = listed.map(({ id, root: source, max_model_len, context_length, meta }) => ({
    id,
    source,
    contextLength: max_model_len ?? meta?.n_ctx ?? context_length,
  }));
  // `transformers serve` gives the model's publisher as its owner, and says whether it is loaded.
  const server = OWNERS.get(listed[0]?.owned_by) ?? (listed[0]?.status && 'Transformers');
  if (server || models[0]?.contextLength) return { server: server ?? 'unknown', models };
  const isOllama = await probe(connection, `${root}/api/version`, z.object({ version: z.string() }), signal);
  return { server: isOllama ? 'Ollama' : 'unknown', models };
}

const propsSchema = z.object({ default_generation_settings: z.object({ n_ctx: z.int().positive() }) });
const loadedSchema = z.object({
  models: z.array(
    z.object({
      key: z.string(),
      loaded_instances: z.array(z.object({ id: name, config: z.object({ context_length: length }) })),
    }),
  ),
});

/** For the servers that keep the context length out of their list. */
export async function askContextLength(
  connection: Connection,
  server: ServerKind,
  model: string | undefined,
  signal: AbortSignal,
): Promise<number | undefined> {
  const { root } = connection.endpoint;
  if (server === 'llama-server') {
    return (await probe(connection, `${root}/props`, propsSchema, signal))?.default_generation_settings.n_ctx;
  }
  if (server !== 'LM Studio') return undefined;
  const { models = [] } = (await probe(connection, `${root}/api/v1/models`, loadedSchema, signal)) ?? {};
  const instances = models.flatMap(({ key, loaded_instances }) =>
    loaded_instances.filter(({ id }) => key === model || id === model),
  );
  return instances[0]?.config.context_length;
}

/** Undefined unless the route exists and answers in that shape. */
export async function probe<Answer>(
  connection: Connection,
  url: string,
  schema: z.ZodType<Answer>,
  signal: AbortSignal,
  body?: object,
): Promise<Answer | undefined> {
  const answer = await ask(connection, url, signal, body).catch(() => signal.throwIfAborted());
  return schema.safeParse(answer).data;
}

async function ask(connection: Connection, url: string, signal: AbortSignal, body?: object): Promise<unknown> {
  const timeout = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
  const either = AbortSignal.any([signal, timeout]);
  try {
    const response = await (body ? connection.post(url, body, either) : connection.get(url, either));
    return parseJson(await readBody(response.body, url));
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof ModelFault) throw error;
    const what = timeout.aborted ? `did not answer in ${ANSWER_TIMEOUT_MS / 1000} s` : 'broke off its answer';
    const remedy = 'Check that the server has finished starting, and that the endpoint is its address.';
    throw new ModelFault(timeout.aborted ? 'stalled' : 'cut', `${url} ${what}.`, remedy);
  }
}

import { isTrainedHere } from './choose';
import type { Endpoint } from './endpoint';
import { parseJson } from './fault';
import type { ModelSettings } from './settings';
import type { ChatMessage, Constraint, Generation, ServerKind } from './types';

export interface Target {
  endpoint: Endpoint;
  server: ServerKind;
  /** Absent when neither the user nor the server named one. */
  model?: string;
  contextLength: number;
  settings: ModelSettings;
}

export interface WireRequest {
  url: string;
  required: Record<string, unknown>;
  /** Fields that the request can do without, should the server refuse them. */
  optional: Record<string, unknown>;
  /** Fields that hold the model to a submission. */
  constraint: Record<string, unknown>;
}

/** llama-server drops these from its output, and then misses them as stops, unless they are named. */
const PRESERVED_TOKENS = ['<|start_of_role|>', '<think>', '</think>', '<tool_call>', '</tool_call>'];

export function wireRequest(generation: Generation, target: Target): WireRequest {
  const { endpoint, server, model, settings } = target;
  // Antares's published settings. The penalty is not for other models: it spoils their JSON and long reasoning.
  const sampling = {
    temperature: settings.temperature ?? 0.3,
    top_p: settings.topP ?? 1,
    frequency_penalty:
      settings.frequencyPenalty ?? (generation.protocol === 'raw' && !isTrainedHere(model) ? 0.3 : undefined),
  };
  if (server === 'Ollama') return ollamaRequest(generation, target, sampling);

  const common = { ...sampling, max_tokens: generation.maxTokens, stream_options: { include_usage: true } };
  if (generation.protocol === 'chat') {
    const { messages, tools, mustCall } = generation;
    return {
      url: `${endpoint.api}/chat/completions`,
      required: { model, messages, tools, stream: true },
      optional: common,
      constraint: mustCall ? { tool_choice: 'required' } : {},
    };
  }
  const { prompt, stop, constraint } = generation;
  return {
    url: `${endpoint.api}/completions`,
    required: { model, prompt, stream: true },
    optional: { ...common, stop, ...dialectOf(server) },
    constraint: constraint ? constraintFields(server, constraint) : {},
  };
}

function dialectOf(server: ServerKind): Record<string, unknown> {
  if (server === 'llama-server') return { preserved_tokens: PRESERVED_TOKENS, top_k: 0, min_p: 0 };
  // It refuses every field that it does not know.
  return server === 'Transformers' ? {} : { skip_special_tokens: false };
}

function constraintFields(server: ServerKind, { grammar }: Constraint): Record<string, unknown> {
  if (server === 'llama-server') return { grammar };
  if (server === 'SGLang') return { ebnf: grammar };
  // An unknown server is most often vLLM behind a gateway.
  return server === 'LM Studio' || server === 'Transformers' ? {} : { structured_outputs: { grammar } };
}

/** Ollama's OpenAI routes wrap a prompt in a chat template, and silently cut it to a context that cannot be set. */
function ollamaRequest(
  generation: Generation,
  { endpoint, model, contextLength }: Target,
  sampling: object,
): WireRequest {
  const common = { model, stream: true, truncate: false, shift: false };
  const options = { ...sampling, num_ctx: contextLength, num_predict: generation.maxTokens, repeat_penalty: 1 };
  if (generation.protocol === 'chat') {
    const required = { ...common, options, messages: generation.messages.map(ollamaMessage), tools: generation.tools };
    return { url: `${endpoint.root}/api/chat`, required, optional: {}, constraint: {} };
  }
  const { prompt, stop, constraint } = generation;
  return {
    url: `${endpoint.root}/api/generate`,
    required: { ...common, options: { ...options, stop, top_k: 0 }, prompt, raw: true },
    optional: {},
    constraint: constraint ? { format: constraint.jsonSchema } : {},
  };
}

/** Ollama takes a call's arguments as an object, not as JSON text. */
function ollamaMessage(message: ChatMessage): object {
  if (message.role !== 'assistant' || !message.tool_calls) return message;
  const calls = message.tool_calls
    .filter((call) => call.type === 'function')
    .map((call) => ({ ...call, function: { ...call.function, arguments: parseJson(call.function.arguments) } }));
  return { ...message, tool_calls: calls };
}

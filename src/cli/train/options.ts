import { InvalidArgumentError, Option, type Command } from 'commander';
import type { TaskInput } from '../../benchmark/tasks/task';
import { DEFAULT_TOOL_BUDGET, MAX_TOOL_BUDGET } from '../../investigation/limits';
import { DEFAULT_WEIGHTS, type RewardParts } from '../../training/environment/reward';
import { ANTARES_MIX, type Mix } from '../../training/examples/mix';
import { DEFAULT_BASE_MODEL } from '../../training/run/plan';
import { addTaskOptions, type TaskOptions } from '../eval/task-options';
import {
  addModelOptions,
  choiceOption,
  numberBetween,
  observationCharsOption,
  repeated,
  wholeNumber,
  type ModelOptions,
} from '../options';

export interface EpisodeOptions extends TaskOptions {
  input?: TaskInput;
  toolBudget: number;
  observationChars?: number;
  promptTemplate?: string;
  weights?: RewardParts;
}

export interface ExportOptions extends EpisodeOptions, ModelOptions {
  out: string;
  holdOut: number;
  patched: number;
  built: boolean;
  teacherRuns?: string[];
  minF1: number;
  confirmed?: boolean;
  reasoning?: number;
  corpus?: string[];
  mix?: Mix;
  json?: boolean;
}

export interface TrainOptions extends ExportOptions {
  baseModel: string;
  lora: number;
  maxLength: number;
  replyTokens: number;
  batchSize: number;
  saveEvery: number;
  epochs: number;
  sftRate?: number;
  grpoSteps: number;
  grpoRate?: number;
  generations: number;
  groups: number;
  python?: string;
  accelerateConfig?: string;
}

/** Reads "name=number,name=number" over `defaults`. */
function namedNumbers<Values extends Record<string, number>>(text: string, defaults: Values): Values {
  const pairs = text.split(',').map((pair): [string, number] => {
    const [name = '', value = ''] = pair.split('=').map((part) => part.trim().toLowerCase());
    if (Object.hasOwn(defaults, name)) return [name, numberBetween(0, 1e6)(value)];
    throw new InvalidArgumentError(`Give name=number pairs, with names from ${Object.keys(defaults).join(', ')}.`);
  });
  return { ...defaults, ...Object.fromEntries(pairs) };
}

function parseMix(text: string): Mix {
  return text.toLowerCase() === 'antares' ? ANTARES_MIX : namedNumbers(text, { reasoning: 0, search: 0, corpus: 0 });
}

export function weightsOption(): Option {
  const description = `of the reward's parts (default: ${Object.entries(DEFAULT_WEIGHTS)
    .map((weight) => weight.join('='))
    .join()})`;
  return new Option('--weights <pairs>', description).argParser((text) => namedNumbers(text, DEFAULT_WEIGHTS));
}

export function pythonOption(): Option {
  return new Option('--python <program>', 'use this Python, which has the packages, and install nothing');
}

export function addEpisodeOptions(command: Command): Command {
  return addTaskOptions(command)
    .optionsGroup('Prompt:')
    .addOption(choiceOption('--input <kind>', 'what the model is told (default: cwe)', ['cwe', 'advisory']))
    .option('--tool-budget <n>', 'commands in an episode', wholeNumber(1, MAX_TOOL_BUDGET), DEFAULT_TOOL_BUDGET)
    .addOption(observationCharsOption())
    .option('--prompt-template <file>', 'your own wording of the prompt')
    .optionsGroup('Options:');
}

export function addExportOptions(command: Command): Command {
  addEpisodeOptions(command)
    .requiredOption('--out <folder>', 'where to write')
    .option('--json', 'print the result as JSON')
    .optionsGroup('Examples:')
    .option('--hold-out <share>', 'of the repositories, kept for scoring', numberBetween(0, 1), 0.2)
    .option('--patched <share>', 'of the tasks, also played on their patched code', numberBetween(0, 1), 0.25)
    .option('--no-built', 'build no trajectories from the tasks')
    .option('--teacher-runs <folder>', 'the --out of a "cweloc eval" with a model (repeatable)', repeated)
    .option('--min-f1 <score>', "that a teacher's run must reach", numberBetween(0, 1), 0.5)
    .option('--confirmed', 'add runs from the history whose leads were confirmed')
    .option('--reasoning <n>', 'have the model at --endpoint answer this many security questions', wholeNumber(1))
    .option('--corpus <file>', 'JSON lines of prompt and completion, or of messages (repeatable)', repeated)
    .option('--mix <shares>', '"antares", or such as search=2,reasoning=1,corpus=1 (default: all there is)', parseMix);
  return addModelOptions(command);
}

export function addTrainingOptions(command: Command): Command {
  return command
    .optionsGroup('Training:')
    .option('--base-model <name>', 'on Hugging Face, or a folder', DEFAULT_BASE_MODEL)
    .option('--lora <rank>', 'train adapters of this rank; 0 trains every weight', wholeNumber(0, 1024), 0)
    .option('--max-length <tokens>', 'of an example or an episode', wholeNumber(256), 8192)
    .option('--epochs <n>', 'of SFT', numberBetween(0.001, 1000), 2)
    .option('--batch-size <n>', 'examples in an SFT step, on each device', wholeNumber(1), 8)
    .option('--sft-rate <rate>', 'learning rate (default: 5e-5, or 5e-4 with --lora)', numberBetween(1e-9, 1))
    .option('--grpo-steps <n>', '0 stops after SFT', wholeNumber(0), 200)
    .option('--groups <n>', 'tasks in a GRPO step, on each device', wholeNumber(1), 4)
    .option('--generations <n>', 'episodes on each of them', wholeNumber(2), 8)
    .option('--reply-tokens <n>', 'longest turn in GRPO', wholeNumber(8), 512)
    .option('--grpo-rate <rate>', 'learning rate (default: 2e-6, or 2e-5 with --lora)', numberBetween(1e-9, 1))
    .addOption(weightsOption())
    .option('--save-every <steps>', 'between checkpoints', wholeNumber(1), 20)
    .addOption(pythonOption())
    .option('--accelerate-config <file>', 'launch with Accelerate, for several GPUs or machines')
    .optionsGroup('Options:');
}

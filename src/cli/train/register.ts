import type { Command } from 'commander';
import { STAGES } from '../../training/run/plan';
import type { ServeOptions } from '../../training/run/serve';
import { choiceOption, wholeNumber } from '../options';
import { addEpisodeOptions, addExportOptions, addTrainingOptions, pythonOption, weightsOption } from './options';
import type { EpisodeOptions, ExportOptions, TrainOptions } from './options';

export function registerTrain(program: Command): void {
  const train = program.command('train').description('train a model of your own on past fixes');
  addExportOptions(train.command('export').description('write supervised examples in the prompt format')).action(
    async (options: ExportOptions) => (await import('./actions')).exportAction(options),
  );
  addEpisodeOptions(train.command('env').description('serve episodes and their rewards as JSON lines on stdio'))
    .addOption(weightsOption())
    .action(async (options: EpisodeOptions) => (await import('./actions')).environmentAction(options));
  addTrainingOptions(
    addExportOptions(train.command('run').description('export, then SFT, then GRPO; run it again to resume')),
  ).action(async (options: TrainOptions) => (await import('./actions')).runAction(options));
  train
    .command('serve')
    .description('serve a trained model for "Connect Model"')
    .argument('<folder>', 'the --out of "train run"')
    .addOption(choiceOption('--stage <stage>', 'whose model (default: the last)', ['base', ...STAGES]))
    .option('--port <n>', 'on 127.0.0.1', wholeNumber(1, 65_535), 8000)
    .addOption(pythonOption())
    .action(async (out: string, options: ServeOptions) => (await import('./actions')).serveAction(out, options));
}

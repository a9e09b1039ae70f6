import { literal } from '../../repository/pattern-tokens';
import { wildcard } from '../../repository/glob';
import { interruptibly } from '../job';
import { compileRegex } from '../posix-regex';
import type { Io } from '../tool';
import { compare, unary } from '../tools/test';
import type { Command, Shell } from './state';
import { expanderFor, expandText } from './words';

type Condition = Command<'ConditionalCommand'>['expression'];

/** `[[ … ]]` */
export async function holds(node: Condition, shell: Shell, io: Io): Promise<boolean> {
  const expand = expanderFor(shell, io);
  switch (node.type) {
    case 'CondWord':
      return (await expand.text(node.word)) !== '';
    case 'CondNot':
      return !(await holds(node.operand, shell, io));
    case 'CondGroup':
      return holds(node.expression, shell, io);
    case 'CondAnd':
      return (await holds(node.left, shell, io)) && holds(node.right, shell, io);
    case 'CondOr':
      return (await holds(node.left, shell, io)) || holds(node.right, shell, io);
    case 'CondUnary':
      return unary(node.operator, await expand.text(node.operand), shell);
    case 'CondBinary': {
      const left = await expand.text(node.left);
      if (node.operator === '=~') {
        const regex = compileRegex(await expandText(node.right, shell, io, literal), { extended: true });
        const groups: (string | undefined)[] = interruptibly(() => regex.exec(left)) ?? [];
        shell.variables.set(
          'BASH_REMATCH',
          Array.from(groups, (group) => group ?? ''),
        );
        return groups.length > 0;
      }
      if (!node.operator.endsWith('=')) return compare(left || '0', node.operator, await expand.text(node.right));
      return wildcard(await expand.pattern(node.right))(left) !== (node.operator === '!=');
    }
  }
}

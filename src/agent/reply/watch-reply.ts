import type { Draft, GenerationHooks } from '../../model/types';
import { endsInLoop, overflowAt } from './degenerate';
import { callIn, reasoningOf, usableText } from './read-reply';

export interface Watcher extends Omit<GenerationHooks, 'signal'> {
  /** Ends the showing of reasoning. */
  close(): void;
}

const SHOW_EVERY_MS = 100;
/** Room for a stray brace, the closing tag and an end token that is spelled out. Anything longer is invented. */
const CHARS_AFTER_CALL = 36;
/** For a server that ignores the token limit. */
const MAX_CHARS_PER_TOKEN = 16;
/** Past this size a draft is looked at only as it grows by a twentieth, which keeps the work linear. */
const CLOSE_WATCH_CHARS = 2000;

/** Follows one streaming reply: shows its reasoning, and says when there is no point in reading on. */
export function watchReply(maxTokens: number, show: (text: string) => void): Watcher {
  let latest: Draft = { text: '', reasoning: '' };
  let shown = '';
  let timer: NodeJS.Timeout | undefined;
  let lookedAt = 0;
  let settledAt: number | undefined;

  function showReasoning(): void {
    timer = undefined;
    // A tag may be half there.
    const said = (usableText(latest).split('<tool_call>')[0] ?? '').replace(/<[\w/|]{0,16}$/, '');
    const reasoning = reasoningOf(latest, said);
    if (reasoning === shown || !reasoning.startsWith(shown)) return;
    show(reasoning.slice(shown.length));
    shown = reasoning;
  }

  return {
    onDraft(draft) {
      latest = draft;
      if (!shown) showReasoning();
      else timer ??= setTimeout(showReasoning, SHOW_EVERY_MS);

      const all = draft.reasoning + draft.text + (draft.call?.arguments ?? '');
      if (settledAt !== undefined) return all.length - settledAt > CHARS_AFTER_CALL ? 'stop' : 'finish';
      if (all.length > CLOSE_WATCH_CHARS && all.length < lookedAt * 1.05) return 'more';
      lookedAt = all.length;

      const found = callIn(draft);
      if (found?.settled) {
        settledAt = all.length;
        return 'finish';
      }
      const isListing = found && /submit/.test(draft.call?.name ?? draft.text.slice(found.start, found.start + 60));
      const isOver = usableText(draft) !== draft.text || all.length > maxTokens * MAX_CHARS_PER_TOKEN;
      return isOver || overflowAt(all) >= 0 || endsInLoop(all, isListing) ? 'stop' : 'more';
    },
    isWhole(draft) {
      const found = callIn(draft);
      // An unsettled call may be a quotation whose reasoning was cut; it will do when its own closing tag ends the text.
      return Boolean(found && (found.settled || (found.closed && draft.text.trimEnd().endsWith('</tool_call>'))));
    },
    close() {
      clearTimeout(timer);
    },
  };
}

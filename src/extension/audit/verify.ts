import { verifyRun as replayCommands } from '../../investigation/verify';
import { finishedRunFor, showRun } from '../session/active-run';
import { withProgress } from '../with-progress';
import type { Session } from '../session/session';

export async function verifyRun(session: Session, argument: unknown): Promise<void> {
  const run = await finishedRunFor(session, argument);
  const verification = await withProgress('Verifying against today’s files…', (signal) =>
    replayCommands(run, { signal }),
  );
  await showRun(session, run);
  await session.panel.showVerification(verification);
}

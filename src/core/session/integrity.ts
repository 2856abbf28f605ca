// Finds lines of a log that were removed, repeated, moved or altered, without simulating anything. Each chunk holds the
// digest so far, so hashing the events again locates a change to within one second of play. Keyframes, frames and the
// end are not hashed, and are checked against their neighbours.
import { InputError } from '../input-error';
import { createLogDigests, type Sha256 } from './digest';
import type { ChunkEvent, EndEvent, FramesEvent, LogEvent, SessionEvent } from './events';
import { eventKindsOf } from './log';
import type { Scenario } from './scenario';
import { KEYFRAME_TICKS, ticksToSeconds } from './time';

/** The window runs at most 11 ticks in a frame, so a longer step means that frames are missing. */
const MAX_FRAME_TICKS = 15;

/**
 * Takes every line after the header, in order, and throws an InputError at damage. `event` is the line's JSON as
 * written, since the digest covers keys that this version does not know.
 */
export type IntegrityCheck = (event: LogEvent, text: string, lineNumber: number) => void;

export function createIntegrityCheck(scenario: Scenario, fileName: string, sha256?: () => Sha256): IntegrityCheck {
  const kinds = eventKindsOf(scenario);
  const digests = createLogDigests(scenario.digestOf, sha256);
  let lastChunk = { tick: 0, distance: 0, line: 1 };
  let lastFrameTick: number | null = null;
  let isKeyframeDue = false;
  let previousText = '';
  let line = 1;

  function refuse(found: string, expected: string): never {
    throw new InputError(`${fileName}, line ${line} is damaged: found ${found}, expected ${expected}.`);
  }

  function checkDigests(logged: ChunkEvent | EndEvent): void {
    const { digest, sceneryDigest } = digests.current();
    if (digest === logged.digest && sceneryDigest === logged.sceneryDigest) return;
    const [from, to] = [lastChunk.tick, logged.tick].map(ticksToSeconds);
    throw new InputError(
      `${fileName} is damaged in lines ${lastChunk.line + 1} to ${line} (${from} to ${to} s of the session): they do not match the digest logged with them, so a line was removed, added, moved or changed.`,
    );
  }

  function checkFrameStep(tick: number): void {
    const last = lastFrameTick ?? 0;
    if (tick < last) refuse(`frames from tick ${tick} again`, `tick ${last} or later`);
    if (tick > last + MAX_FRAME_TICKS) refuse(`no frames from tick ${last} to ${tick}`, 'a frames event for them');
  }

  function checkFrames({ atTick }: FramesEvent): void {
    if (atTick.length === 0) return;
    checkFrameStep(atTick[0]);
    lastFrameTick = atTick[atTick.length - 1];
  }

  function checkKeyframePlace(event: SessionEvent): void {
    if (event.type === 'keyframe' && !isKeyframeDue) refuse('a keyframe', 'one only after every 30th chunk');
    // A tick that fails ends the session before its keyframe.
    const hasFailed = event.type === 'end' && event.reason === 'error';
    if (isKeyframeDue && event.type !== 'keyframe' && !hasFailed) refuse(`a ${event.type} event`, 'a keyframe');
    isKeyframeDue = event.type === 'chunk' && event.tick > 0 && event.tick % KEYFRAME_TICKS === 0;
  }

  function checkEnd({ tick, distance, reason }: EndEvent): void {
    if (reason === 'error') return;
    if (tick !== lastChunk.tick || distance !== lastChunk.distance) {
      refuse(`an end at tick ${tick} and ${distance} m`, `tick ${lastChunk.tick} and ${lastChunk.distance} m`);
    }
    if (lastFrameTick !== null) checkFrameStep(tick);
  }

  return (logged, text, lineNumber) => {
    const event = logged as SessionEvent;
    const role = kinds.get(event.type)?.role;
    line = lineNumber;
    // Two clicks in one tick can repeat an input or a scenery event, and a pause can repeat its frames.
    const isUnique = role === 'simulation' || (event.type === 'frames' && event.state.includes('measured'));
    if (isUnique && text === previousText) refuse('a copy of the line before', 'each event once');
    previousText = text;
    digests.add(event, role);
    if (event.type === 'chunk' || event.type === 'end') checkDigests(event);
    if (event.type === 'frames') checkFrames(event);
    else checkKeyframePlace(event);
    if (event.type === 'chunk') {
      if (lastChunk.line === 1 && event.firstTick !== 0) refuse(`poses from tick ${event.firstTick}`, 'tick 0');
      lastChunk = { tick: event.tick, distance: event.distance, line };
    }
    if (event.type === 'end') checkEnd(event);
  };
}

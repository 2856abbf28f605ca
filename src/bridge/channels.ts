// Names that the preload shares with main and the page. It imports nothing, so the preload stays a few lines.

export const CHANNELS = {
  call: 'outrider:call',
  cancel: 'outrider:cancel',
  progress: 'outrider:progress',
  notice: 'outrider:notice',
  drop: 'outrider:drop',
} as const;

/** The property of `window` that holds the preload's transport. */
export const TRANSPORT_GLOBAL = 'outrider';

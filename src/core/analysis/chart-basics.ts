// What every kind of chart is made of.

export type Span = [low: number, high: number];

/** A role in the palette, so that one chart serves light and dark. */
export type Tone = 'aerial' | 'ground' | 'player' | 'primary' | 'secondary' | 'alert' | 'ink' | 'muted';

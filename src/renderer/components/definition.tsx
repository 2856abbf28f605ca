import { type ReactElement, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import './definition.css';

const MARGIN_PX = 6;

/** Below its anchor if there is room, else above; never outside the window. */
function place(tip: HTMLElement, anchor: DOMRect): void {
  tip.showPopover();
  const fitsBelow = anchor.bottom + tip.offsetHeight + MARGIN_PX < innerHeight;
  tip.style.left = `${Math.min(anchor.left, innerWidth - tip.offsetWidth - MARGIN_PX)}px`;
  tip.style.top = `${fitsBelow ? anchor.bottom + 2 : anchor.top - tip.offsetHeight - 2}px`;
}

interface DefinitionProps {
  text: ReactNode;
  children: ReactNode;
  /** The child is a control, so it takes the focus itself. */
  aroundControl?: boolean;
}

/** Shows what a figure or a control means, on hover and on keyboard focus. */
export function Definition({ text, children, aroundControl }: DefinitionProps): ReactElement {
  const id = useId();
  const anchor = useRef<HTMLSpanElement>(null);
  const tip = useRef<HTMLSpanElement>(null);
  const [isShown, setShown] = useState(false);

  useEffect(() => {
    if (!isShown || !tip.current || !anchor.current) return;
    place(tip.current, anchor.current.getBoundingClientRect());
    const hide = (): void => setShown(false);
    const listening = new AbortController();
    for (const type of ['keydown', 'pointerdown', 'wheel']) {
      addEventListener(type, hide, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, [isShown]);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only shows a tooltip, which focus shows too
    <span
      ref={anchor}
      className="defined"
      tabIndex={aroundControl ? undefined : 0}
      aria-describedby={isShown ? id : undefined}
      onPointerEnter={() => setShown(true)}
      onPointerLeave={() => setShown(false)}
      onFocus={(event) => setShown(event.target.matches(':focus-visible'))}
      onBlur={() => setShown(false)}
    >
      {children}
      {isShown && (
        <span ref={tip} id={id} role="tooltip" popover="manual" className="definition">
          {text}
        </span>
      )}
    </span>
  );
}

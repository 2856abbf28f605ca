// A double click on a button is one press. Its second click would repeat the action, undo it (Pause, then Resume), or
// land on whatever has taken the button's place. A button marked `data-repeats`, such as Next page, takes every click.

export function ignoreSecondClicks(): void {
  let firstButton: Element | null = null;

  function onPress(event: MouseEvent): void {
    const button = (event.target as Element).closest('button');
    if (event.detail === 1) firstButton = button;
    if (event.detail < 2 || !(button ?? firstButton)) return;
    if (button === firstButton && button?.hasAttribute('data-repeats')) return;
    event.preventDefault();
    event.stopPropagation();
  }

  // The press too, or it would take the focus from a dialog that the first click opened.
  for (const type of ['mousedown', 'click'] as const) addEventListener(type, onPress, { capture: true });
}

import { fill, h, set } from './dom.js';

/** Shows a modal box, which Esc or a click beside it removes. */
export function dialog(...children) {
  const box = h('dialog', h('div', children));
  box.addEventListener('close', () => box.remove());
  box.addEventListener('mousedown', (event) => event.target === box && box.close());
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * Asks for text. If accept throws, the box stays and says why. Otherwise it closes, and then gives done the result.
 * With multiline, Shift-Enter breaks a line.
 */
export function prompt({ title, value = '', hint, multiline, done }, accept) {
  const input = set(h(multiline ? 'textarea' : 'input'), { value, spellcheck: false, ariaLabel: title });
  const note = h('p.dim', hint);
  const box = dialog(h('h2', title), input, note);
  input.select();
  input.addEventListener('keydown', async (event) => {
    if (event.key !== 'Enter' || event.isComposing || (multiline && event.shiftKey)) return;
    event.preventDefault();
    if (input.readOnly) return;
    input.readOnly = true;
    try {
      const result = await accept(input.value);
      box.close();
      done?.(result);
    } catch (error) {
      set(fill(note, error.message, error.advice && h('span.dim', error.advice)), { className: 'error' });
    }
    input.readOnly = false;
  });
}

import { expect, test } from 'vitest';
import { escapeLatex, toLatex } from './latex';
import { numberColumn, textColumn } from './report-document';

test("no text of a user's is read as LaTeX", () => {
  expect(escapeLatex('\\input{a_b} & 5% $#~^\n\nx')).toBe(
    String.raw`\textbackslash{}input\{a\_b\} \& 5\% \$\#\textasciitilde{}\textasciicircum{} x`,
  );
});

test('a row may start with a list', () => {
  const latex = toLatex({ columns: [textColumn('range'), numberColumn('Time')], rows: [['[-9,9]', '1–2 µs']] });
  expect(latex).toContain('\\begin{tabular}{lr}');
  expect(latex).toContain(String.raw`  {[}-9,9] & 1--2 $\mu$s \\`);
});

import { expect, test } from 'vitest';
import { menuTemplate } from './menu';

const templateFor = (platform) => menuTemplate(platform, { recent: ['/R&D/session.jsonl'], hasSaved: false }, {});

test.each(['linux', 'win32', 'darwin'])('on %s, no role closes, reloads or quits without asking', (platform) => {
  const template = JSON.stringify(templateFor(platform));
  expect(template).not.toMatch(/"role":"(close|reload|forceReload|minimize|quit|(app|window|file|view)Menu)"/);
  expect(template.match(/CmdOrCtrl\+Q/g)).toHaveLength(1);
  expect(template).toContain('"role":"editMenu"');
  expect(template).toContain('/R&&D/');
});

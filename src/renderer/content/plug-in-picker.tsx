// Asks for a plug-in's file: in a native dialog under Electron, and as an upload in a browser.
import { type ReactElement, useRef } from 'react';
import { toBase64 } from '../../bridge/client/base64';
import type { PlugInInfo, PlugInKind } from '../../core/runner/model/plug-in-info';
import { generatorTimeout } from '../../core/runner/model/settings/generator';
import { FilePicker } from '../components/file-button';
import { bridge } from '../host';
import { useDraft } from '../stores/draft';
import { attempt } from '../stores/toasts';
import { bytesOf } from './picked-files';

const LABELS = { generator: 'Generator file', detector: 'Detector file', metric: 'Metric file' };

interface PlugInPicker {
  /** Rejects with an InputError if the plug-in cannot be opened. */
  open(): Promise<void>;
  /** A hidden input, which must be rendered. */
  input: ReactElement;
}

export function usePlugInPicker(kind: PlugInKind, onOpened: (info: PlugInInfo) => void): PlugInPicker {
  const picker = useRef<HTMLInputElement>(null);
  const opening = () => ({ kind, timeoutSeconds: generatorTimeout(useDraft.getState().plan.config) });

  async function upload(picked: readonly File[]): Promise<void> {
    const files = await Promise.all(
      picked.map(async (file) => ({ name: file.name, base64: toBase64(await bytesOf(file)) })),
    );
    onOpened(await bridge().call('uploadPlugIn', { ...opening(), files }));
  }

  return {
    async open() {
      if ((await bridge().call('appInfo', null)).host === 'browser') return picker.current?.click();
      const info = await bridge().call('choosePlugIn', opening());
      if (info) onOpened(info);
    },
    // It accepts any file, since a plug-in is picked together with the files that it needs.
    input: <FilePicker ref={picker} label={LABELS[kind]} multiple onPick={(files) => attempt(() => upload(files))} />,
  };
}

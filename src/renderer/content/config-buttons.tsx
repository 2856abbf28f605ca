import { Download, FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { messageOf } from '../../core/input-error';
import { type ConfigFormat, configText, readConfig } from '../../formats/config-file';
import { Button } from '../components/button';
import { FileButton } from '../components/file-button';
import { showRefusal } from '../components/refused-fields';
import { bridge } from '../host';
import { choosePreset, useDraft } from '../stores/draft';
import { announceSaved } from '../stores/library';
import { bytesOf } from './picked-files';

async function load(file: File): Promise<void> {
  const current = useDraft.getState().plan.preset;
  const { preset = current, settings } = readConfig(await bytesOf(file), file.name, current);
  choosePreset(preset, settings);
}

async function save(format: ConfigFormat): Promise<void> {
  if (showRefusal('dialog[open]')) return;
  announceSaved(await bridge().save('saveConfig', { format, text: configText(useDraft.getState().plan, format) }));
}

interface ConfigButtonsProps {
  canLoad: boolean;
  onOutcome(error: string | null): void;
}

/** A dialog hides toasts, so errors go to `onOutcome`, which gets null on success. */
export function ConfigButtons({ canLoad, onOutcome }: ConfigButtonsProps): ReactElement {
  const report = (action: Promise<void>): void => void action.then(() => null, messageOf).then(onOutcome);
  return (
    <>
      {canLoad && (
        <FileButton
          icon={FolderOpen}
          label="Load config"
          accept=".json,.yaml,.yml"
          onPick={([file]) => report(load(file))}
        />
      )}
      <Button icon={Download} aria-label="Save as JSON" onClick={() => report(save('json'))}>
        JSON
      </Button>
      <Button icon={Download} aria-label="Save as YAML" onClick={() => report(save('yaml'))}>
        YAML
      </Button>
    </>
  );
}

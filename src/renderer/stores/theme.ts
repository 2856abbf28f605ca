import { create } from 'zustand';
import { PALETTES, type Palette } from '../../core/analysis/chart';

type Theme = 'light' | 'dark';

const STORAGE_KEY = 'outrider.theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

/** The system's theme, until the user picks one. */
function currentTheme(): Theme {
  const picked = localStorage.getItem(STORAGE_KEY);
  if (picked === 'light' || picked === 'dark') return picked;
  return systemIsDark.matches ? 'dark' : 'light';
}

export const useTheme = create<{ theme: Theme }>(() => ({ theme: currentTheme() }));

function applyTheme(): void {
  const theme = currentTheme();
  document.documentElement.dataset.theme = theme;
  useTheme.setState({ theme });
}

export function followTheme(): void {
  systemIsDark.addEventListener('change', applyTheme);
  applyTheme();
}

export function toggleTheme(): void {
  localStorage.setItem(STORAGE_KEY, currentTheme() === 'dark' ? 'light' : 'dark');
  applyTheme();
}

export function usePalette(): Palette {
  return PALETTES[useTheme((state) => state.theme)];
}

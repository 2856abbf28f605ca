import type { Command } from 'commander';
import type { Terminal } from '../terminal';
import { agreementCommand } from './agreement';
import { benchmarkCommand } from './benchmark';
import { checkCommand } from './check';
import { configCommand } from './config';
import { doctorCommand } from './doctor';
import { exportCommand } from './export';
import { labelsCommand } from './labels';
import { openCommand } from './open';
import { reportCommand } from './report';
import { runCommand } from './run';
import { scoreCommand } from './score';
import { structureCommand } from './structure';
import { summaryCommand } from './summary';
import { sweepCommand } from './sweep';
import { sweepTaskCommand } from './sweep-task';
import { tuneCommand } from './tune';
import { verifyCommand } from './verify';

/** In the order that --help lists them. */
export const COMMANDS: readonly ((terminal: Terminal) => Command)[] = [
  openCommand,
  runCommand,
  summaryCommand,
  scoreCommand,
  reportCommand,
  exportCommand,
  verifyCommand,
  structureCommand,
  configCommand,
  checkCommand,
  benchmarkCommand,
  labelsCommand,
  agreementCommand,
  sweepCommand,
  sweepTaskCommand,
  tuneCommand,
  doctorCommand,
];

import { choiceSetting, flagSetting, numberSetting } from '../../../session/settings';

export const PLAYER_SETTINGS = {
  player: {
    driver: choiceSetting(['autopilot', 'straight', 'keyboard'], {
      label: 'Driver',
      help: 'Who presses the keys: the autopilot, a driver that only holds W, or you.',
      origin: 'outrider',
      live: true,
    }),
    runSpeed: numberSetting(
      20,
      { min: 1, max: 200, unit: 'm/s' },
      { label: 'Run speed', help: 'Forward speed while running on the ground.', origin: 'outrider', live: true },
    ),
    sideSpeed: numberSetting(
      12,
      { min: 0, max: 100, unit: 'm/s' },
      { label: 'Side speed', help: 'Sideways speed while steering.', origin: 'outrider', live: true },
    ),
    jumpSpeed: numberSetting(
      7,
      { min: 0, max: 50, unit: 'm/s' },
      { label: 'Jump speed', help: 'Upward speed at take-off.', origin: 'released-build' },
    ),
    jumpBoost: numberSetting(
      4,
      { min: 0, max: 50, unit: 'm/s' },
      { label: 'Jump boost', help: 'Forward speed added by a running jump.', origin: 'released-build' },
    ),
    damping: numberSetting(
      2,
      { min: 0, max: 20, unit: '1/s' },
      { label: 'Damping', help: 'Linear damping of the body, on every axis.', origin: 'paper' },
    ),
    groundRay: numberSetting(
      0.3,
      { min: 0.01, max: 2, unit: 'm' },
      {
        label: 'Ground ray',
        help: 'The player is grounded when something lies this close below its feet.',
        origin: 'paper',
      },
    ),
    fallY: numberSetting(
      -8,
      { min: -100, max: -1, unit: 'm' },
      { label: 'Fall height', help: 'Below this height the player has fallen.', origin: 'paper' },
    ),
    respawns: numberSetting(
      9,
      { min: 0, max: 1000, unit: '', integer: true },
      { label: 'Respawns', help: 'Falls that a played game survives.', origin: 'paper' },
    ),
    radius: numberSetting(
      0.5,
      { min: 0.1, max: 3, unit: 'm' },
      { label: 'Radius', help: 'Radius of the capsule.', origin: 'outrider' },
    ),
    height: numberSetting(
      1.8,
      { min: 0.2, max: 10, unit: 'm' },
      { label: 'Height', help: 'Full height of the capsule.', origin: 'outrider' },
    ),
    gravity: numberSetting(
      9.81,
      { min: 0.5, max: 100, unit: 'm/s²' },
      { label: 'Gravity', help: 'Downward acceleration.', origin: 'outrider' },
    ),
    mustRun: flagSetting(false, {
      label: 'Must run',
      help: 'The run key is always held, as in most runners.',
      origin: 'outrider',
    }),
    fatalContact: flagSetting(false, {
      label: 'Fatal contact',
      help: 'Touching an obstacle ends the attempt, except with the feet on a slope of at most 50°.',
      origin: 'outrider',
    }),
  },
};

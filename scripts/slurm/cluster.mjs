// A Slurm cluster of one node, on loopback, with all of its files in one folder.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { chmodSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fail } from '../lib/checkout.mjs';

const PACKAGES = ['slurmctld', 'slurmd', 'slurm-client', 'munge', 'iproute2'];
const PROGRAMS = ['slurmctld', 'slurmd', 'sbatch', 'munged', 'ss'];
/** Small, so that a small sweep overflows it. */
export const MAX_ARRAY_SIZE = 5;
const START_SECONDS = 90;

export function installSlurm() {
  if (process.platform !== 'linux' || process.getuid() !== 0) fail('The Slurm test needs root on Debian or Ubuntu.');
  if (PROGRAMS.every((program) => spawnSync('which', [program]).status === 0)) return;
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  execFileSync('apt-get', ['update'], options);
  execFileSync('apt-get', ['install', '--yes', '--no-install-recommends', ...PACKAGES], options);
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

function slurmConf(folder, address, [controllerPort, nodePort]) {
  const node = os.hostname().split('.')[0];
  return `ClusterName=outrider
SlurmctldHost=${node}(${address})
SlurmctldPort=${controllerPort}
SlurmdPort=${nodePort}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=${folder}/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
MaxArraySize=${MAX_ARRAY_SIZE}
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}/spool
SlurmctldPidFile=${folder}/slurmctld.pid
SlurmdPidFile=${folder}/slurmd.pid
NodeName=${node} NodeAddr=${address} CPUs=2
PartitionName=main Nodes=${node} Default=YES State=UP
PartitionName=other Nodes=${node} State=UP
`;
}

/** The daemons can only be told to listen on the address of the host's name. */
async function loopbackAddress() {
  const { address } = await lookup(os.hostname(), { family: 4 });
  if (address.startsWith('127.')) return address;
  throw new Error(`The host's name resolves to ${address}, expected a loopback address. Give it one in /etc/hosts.`);
}

/** The addresses on which these processes listen. */
function listeningAddresses(daemons) {
  const lines = execFileSync('ss', ['-Hltnp'], { encoding: 'utf8' }).split('\n');
  return lines
    .filter((line) => daemons.some(({ pid }) => line.includes(`pid=${pid},`)))
    .map((line) => line.split(/\s+/)[3]);
}

/** Runs `use({ env, slurm, addresses })`, then cancels every job and stops the daemons. `slurm` runs a client program. */
export async function withCluster(folder, use) {
  const env = { ...process.env, SLURM_CONF: path.join(folder, 'slurm.conf') };
  const logFile = path.join(folder, 'daemons.log');
  const slurm = (program, ...args) => spawnSync(program, args, { env, encoding: 'utf8' }).stdout.trim();
  const daemons = [];

  function start(program, ...args) {
    const log = openSync(logFile, 'a');
    const daemon = spawn(program, args, { env, stdio: ['ignore', log, log] });
    daemons.push({ pid: daemon.pid, kill: () => daemon.kill(), exited: once(daemon, 'exit') });
  }

  async function waitUntil(what, isSo) {
    for (const deadline = Date.now() + 1000 * START_SECONDS; !isSo(); await sleep(300)) {
      if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.\n${readFileSync(logFile, 'utf8')}`);
    }
  }

  chmodSync(folder, 0o755);
  for (const name of ['state', 'spool']) mkdirSync(path.join(folder, name));
  writeFileSync(path.join(folder, 'munge.key'), randomBytes(128), { mode: 0o600 });
  writeFileSync(env.SLURM_CONF, slurmConf(folder, await loopbackAddress(), await freePorts(2)));
  try {
    const files = ['key', 'pid', 'seed'].map((name) => `--${name}-file=${folder}/munge.${name}`);
    start('munged', '--foreground', `--socket=${folder}/munge.socket`, ...files);
    await waitUntil('munged', () => slurm('munge', '--no-input', `--socket=${folder}/munge.socket`) !== '');
    start('slurmctld', '-D');
    start('slurmd', '-D');
    await waitUntil('the node', () => slurm('sinfo', '--noheader', '--partition=main', '--format=%t') === 'idle');
    const addresses = listeningAddresses(daemons);
    if (!addresses.every((address) => address.startsWith('127.'))) throw new Error(`Slurm listens on ${addresses}.`);
    try {
      await use({ env, slurm, addresses });
    } finally {
      slurm('scancel', '--user=root');
      await waitUntil('the queue to empty', () => slurm('squeue', '--noheader') === '');
    }
  } finally {
    for (const daemon of daemons.reverse()) {
      daemon.kill();
      await daemon.exited;
    }
  }
}

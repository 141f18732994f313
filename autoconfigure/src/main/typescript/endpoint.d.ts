// What the dashboard reads from the endpoint. Times are ISO text.

interface Session {
  endpoint: string | null;
  writable: boolean;
  csrf: { header: string; token: string } | null;
}

interface Answers {
  '': Summary;
  timers: Page<Timer>;
  handlers: Page<Handler>;
  servers: Page<Server>;
  roles: { automaticFailover: boolean; items: Role[] };
  history: Page<Run>;
  activity: Activity;
  journal: Page<JournalEntry>;
  reports: Page<DayReport>;
}

interface Page<T> {
  items: T[];
  next: string | null;
}

type Counts = Record<'scheduled' | 'running' | 'paused' | 'failed' | 'ended' | 'overdue', number>;

interface Summary {
  mode: string;
  server: string;
  database: string;
  time: string;
  lateThresholdMillis: number;
  problems: Problem[];
  countedAt: string | null;
  counts: Counts | null;
  countsComplete: boolean;
  dueNext: Timer[];
}

interface Problem {
  kind: string;
  severity: 'ERROR' | 'WARNING';
  subject: string;
  message: string;
  remedy: string;
}

interface Timer {
  handler: string;
  key: string;
  state: string;
  paused: boolean;
  nextTime: string | null;
  schedule: string | null;
  attempts: number;
  lastError: string | null;
  server: string | null;
  role: string | null;
  contentSize: number;
  values: { payload: string | null; headers: string | null } | null;
}

interface Handler {
  handler: string;
  paused: boolean;
  role: string | null;
  servers: string[];
  counts: Counts;
  countsComplete: boolean;
  firstDue: string | null;
  recentFailures: number;
}

interface Server {
  name: string;
  self: boolean;
  mode: string;
  health: string;
  trouble: string | null;
  started: string;
  lastSeen: string;
  clockOffsetMillis: number;
  executesTasks: boolean;
  handlers: string[];
}

interface Role {
  role: string;
  standing: string;
  home: string | null;
  holder: string | null;
  term: number;
  since: string | null;
  next: string | null;
  movingTo: string | null;
  candidates: { server: string; eligible: boolean; reason: string }[];
}

interface Run {
  handler: string;
  key: string;
  outcome: string;
  attempt: number;
  scheduledTime: string;
  startTime: string;
  endTime: string;
  server: string;
  error: string | null;
}

interface Activity {
  complete: boolean;
  successesRecorded: boolean;
  points: {
    time: string;
    succeeded: number;
    failed: number;
    meanLatenessMillis: number | null;
    maxLatenessMillis: number | null;
  }[];
}

interface JournalEntry {
  time: string;
  code: string;
  server: string;
  message: string;
  actor: string | null;
}

interface DayReport {
  day: string;
  until: string;
  server: string;
  handlers: {
    handler: string;
    runs: number;
    failures: number;
    skipped: number;
    meanLatenessMillis: number;
    maxLatenessMillis: number;
    dueTomorrow: number;
  }[];
  switches: { time: string; role: string; server: string; kind: string; message: string }[];
}

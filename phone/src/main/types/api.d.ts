// The shapes of openapi.yaml that the app reads, and the few that it adds.

type Children = import("preact").ComponentChildren;
type FieldEvent = Event & { currentTarget: HTMLInputElement };

interface Outcome {
  status: "recorded" | "answered" | "question" | "needs_approval" | "pending" | "needs_review" | "refused" | "preview";
  text: string;
  operation?: string;
  receipts?: Receipt[];
  result?: any;
  entries?: Entry[];
  question?: Question;
  error?: { code: string; message: string };
  prose?: string;
  rows?: StatementRow[];
}

interface StatementRow {
  date: string;
  amount: string;
  currency: string;
  class: string;
  name: string;
  fate: string;
}

interface Receipt {
  operation: string;
  verified_at: string;
  change: "created" | "updated" | "removed";
  entry: Entry;
  before?: Entry;
  url?: string;
}

interface Entry {
  id: string;
  kind: string;
  name: string;
  amount: string;
  currency: string;
  date: string;
  scope: string;
  category?: string;
  trip?: string;
  account?: string;
  to_account?: string;
  note?: string;
  offsets?: string;
  original?: { amount: string; currency: string };
}

interface Option {
  value: string;
  label: string;
}

interface Question {
  id: string;
  field: string;
  text: string;
  options: Option[];
}

interface Approval {
  operation: string;
  tool: string;
  asked_by: string;
  rule: string;
  reason: string;
  summary: string;
  action: string;
  confirmations_left: number;
  expires_at?: string;
}

interface Device {
  id: string;
  name: string;
  local: boolean;
  created_at: string;
}

interface Item {
  id: string;
  at: string;
  sent_at?: string;
  from?: string;
  text?: string;
  outcome: Outcome;
  delivered?: "review" | "budget" | "notice" | "briefing" | "reminder";
  undone: boolean;
  /** The server's own item has not come yet. */
  local?: boolean;
}

interface Page {
  items: Item[];
  next?: string;
}

/** A message in the outbox. */
interface Queued {
  key: string;
  /** Where it is stored. */
  name: string;
  text: string;
  sent_at: string;
  reply_to?: string;
  picture?: ArrayBuffer;
  progress?: string;
  faults?: number;
}

interface Standing {
  region: { currency: string; zone: string };
  paused: boolean;
  domains: { ledger: string; entries: number; backup: string };
  inbox: {
    approvals: Approval[];
    drafts: { text: string; question: Question }[];
    under_way: Outcome[];
    files: { id: string; name: string; from: string; preview: string }[];
    notices: string[];
  };
  models: { language: string[]; vision?: string; speech?: string; tokens_today: number; daily_tokens: number };
}

interface Suggestions {
  spending: string[];
  income: string[];
  frequent: { name: string; amount?: string }[];
}

interface Group {
  key: string;
  month?: string;
  total: string;
}

interface Report {
  total: string;
  currency: string;
  count: number;
  from?: string;
  to?: string;
  income?: string;
  groups?: Group[];
  entries?: Entry[];
  next_cursor?: string;
  waiting?: { total: string; count: number };
  compared?: { from: string; to: string; total: string; count: number; difference: string };
  family_fund?: string;
  warnings?: string[];
}

interface Budget {
  category?: string;
  limit: string;
  monthly: string;
  carried: string;
  rollover: boolean;
  spent: string;
  left: string;
}

interface Goal {
  name: string;
  target: string;
  saved: string;
  by?: string;
  monthly?: string;
}

interface Compared {
  entry: Entry;
  before?: string;
}

interface Review {
  period: "day" | "week" | "month";
  from: string;
  to: string;
  currency: string;
  spending: string;
  income: string;
  warnings: string[];
  day?: {
    entries: Entry[];
    by_hand: { before?: Entry; after?: Entry }[];
    unsettled: Entry[];
    uncategorised: number;
    state: "open" | "accepted" | "reopened";
    seen: string;
  };
  analysis?: {
    savings_rate?: number;
    categories: { key: string; total: string; usual?: string }[];
    trend: { from: string; total: string }[];
    largest: Entry[];
    unusual: Compared[];
    subscriptions: Compared[];
    budgets: Budget[];
    goals: Goal[];
  };
}

interface Trend {
  metric: string;
  label: string;
  by: "week" | "month";
  points: { start: string; average?: string; figure?: string; days: number }[];
}

interface AgendaItem {
  id: string;
  kind: "event" | "task";
  title: string;
  start?: string;
  end?: string;
  location?: string;
}

import { randomUUID } from "node:crypto";
import { type Job, Queue } from "bullmq";
import { groupBy, unique } from "../../support/collections.js";
import { TraceAgentError } from "../../support/errors.js";
import { asObject, asString, tryParseJson } from "../../support/json.js";
import { memo } from "../../support/memo.js";
import type { RunHooks } from "../../support/runner.js";
import { type Connection, connect } from "./connection.js";
import { filesReadBy, SHARING_REMEDY, writtenDigest } from "./job-files.js";
import { KEY_PREFIX, type Lane, laneOf, queueName, VERSION, whyUnserved } from "./lanes.js";
import { type Answer, type Order, type Result, type Results, titleOf, type Work } from "./order.js";
import { digest, fileRevision, stampOf } from "./stamps.js";

/** Its `signal` ends the whole submission. */
export interface SubmitOptions<Value> extends RunHooks {
  /** What the job writes. Two jobs with one target never run at once. */
  target?: unknown;
  /** The state of whatever else the result depends on. */
  revision?: string;
  /** The server of the job's model. */
  baseUrl?: string;
  /** Whether a result that an interrupted submission left may stand. By default it may. */
  isFinal?: (result: Value) => boolean;
}

interface Ticket extends SubmitOptions<never> {
  id: string;
  lane: Lane;
  order: Order;
  /** Whether this submission has seen the job unfinished. If not, an answer is an earlier submission's. */
  awaited: boolean;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Every attempt at a job ended its process or its worker. */
export class JobCrashedError extends TraceAgentError {}

const ATTEMPTS = 3;
/** How long the answers of an interrupted submission wait for it to be run again. */
const KEPT = { age: 24 * 60 * 60 };
const OUTAGE_MS = 20_000;
const LOOK_EVERY_MS = 2000;
const AT_ONCE = 200;

/**
 * One command's jobs on the queue. A job's id comes from its content, so the same command, run again,
 * finds the jobs and answers that an earlier run left.
 */
export class Submission {
  private readonly id = randomUUID();
  private readonly queues = new Map<Lane, Queue<Order, Answer>>();
  private readonly pending = new Map<string, Ticket>();
  private readonly answered: Pick<Ticket, "id" | "lane">[] = [];
  /** The tickets to look up next. */
  private readonly due = new Set<Ticket>();
  private readonly warned = new Set<string>();
  private readonly timer = setInterval(() => this.lookAround(), LOOK_EVERY_MS);
  private readonly onAbort = ({ target }: Event): void => this.abort((target as AbortSignal).reason);
  private looking: Promise<void> | undefined;
  private ended: { reason: unknown } | undefined;

  static async open(url: string, onWarning: (text: string) => void): Promise<Submission> {
    const connection = await connect(url, OUTAGE_MS);
    await connection.listener.subscribe(connection.newsChannel).catch((error) => {
      connection.close();
      throw connection.fault(error);
    });
    return new Submission(connection, onWarning);
  }

  private constructor(
    private readonly connection: Connection,
    private readonly onWarning: (text: string) => void,
  ) {
    connection.listener.on("message", (_, message: string) => {
      const news = asObject(tryParseJson(message));
      const ticket = this.pending.get(asString(news?.id) ?? "");
      const progress = asObject(news?.progress);
      if (typeof progress?.warning === "string") ticket?.onWarning?.(progress.warning);
      else if (progress) ticket?.onStep?.(asString(progress.step) ?? "");
      else if (ticket) this.lookUp([ticket]);
    });
  }

  submit<W extends Work>(work: W, options: SubmitOptions<Results[W["kind"]]> = {}): Promise<Results[W["kind"]]> {
    const { signal } = options;
    if (signal?.aborted) this.abort(signal.reason);
    signal?.addEventListener("abort", this.onAbort);
    if (this.ended) return Promise.reject(this.ended.reason);
    const [cwd, files] = [process.cwd(), filesReadBy(work)];
    const fingerprint = digest([work, cwd, files.map(fileRevision), options.revision]);
    const order: Order = {
      work,
      cwd,
      reads: files.map((path) => [path, stampOf(path)]),
      fingerprint,
      submission: this.id,
    };
    const id = `${work.kind}-${options.target === undefined ? fingerprint : digest(options.target)}`;
    if (this.pending.has(id)) throw new TraceAgentError(`${titleOf(work)} is named twice`, { remedy: "Name it once." });
    return new Promise((resolve, reject) => {
      const ticket = { ...options, id, lane: laneOf(work, options.baseUrl), order, awaited: false, resolve, reject };
      this.pending.set(id, ticket as Ticket);
      this.lookUp([ticket as Ticket]);
    });
  }

  /** Rejects every job that has no answer yet. */
  abort(reason: unknown): void {
    if (this.ended) return;
    this.ended = { reason };
    for (const ticket of this.pending.values()) ticket.reject(reason);
  }

  /** Withdraws the jobs that no worker has begun. The answers go too, unless the command has to be run again. */
  async close(isComplete: boolean): Promise<void> {
    this.abort(new Error("the submission is closed"));
    clearInterval(this.timer);
    try {
      if (this.connection.commands.status !== "ready") return;
      await this.looking;
      const unwanted = [...this.pending.values(), ...(isComplete ? this.answered : [])];
      for (let start = 0; start < unwanted.length; start += AT_ONCE) {
        await Promise.all(unwanted.slice(start, start + AT_ONCE).map((ticket) => this.withdraw(ticket)));
      }
      for (const queue of this.queues.values()) await queue.trimEvents(0);
    } catch (error) {
      this.onWarning(`jobs are left on the queue: ${this.connection.fault(error).problem}`);
    } finally {
      this.connection.close();
    }
  }

  private async withdraw({ id, lane }: Pick<Ticket, "id" | "lane">): Promise<void> {
    const queue = this.queueOf(lane);
    if (!this.pending.has(id) || (await queue.getJobState(id)) !== "completed") await queue.remove(id);
  }

  private queueOf(lane: Lane): Queue<Order, Answer> {
    return memo(this.queues, lane, () =>
      new Queue<Order, Answer>(queueName(lane), {
        connection: this.connection.commands,
        prefix: KEY_PREFIX,
        // Nobody reads the events, and they would hold a second copy of each answer.
        streams: { events: { maxLen: 0 } },
        defaultJobOptions: { attempts: ATTEMPTS, removeOnComplete: KEPT, removeOnFail: KEPT },
      }).on("error", () => {}),
    );
  }

  /** Makes up for lost news, and for a Redis that came back empty. Jobs run in order, so the oldest tell. */
  private lookAround(): void {
    const oldest: Ticket[] = [];
    for (const ticket of this.pending.values()) if (oldest.push(ticket) === AT_ONCE) break;
    this.lookUp(oldest);
    this.checkWorkers(unique(oldest.map(({ lane }) => lane))).catch(() => {});
  }

  private async checkWorkers(lanes: readonly Lane[]): Promise<void> {
    const { commands, workerChannels } = this.connection;
    const channels = (await commands.pubsub("CHANNELS", `${workerChannels}*`)) as string[];
    const served = channels.map((channel) => channel.slice(workerChannels.length));
    for (const lane of lanes) {
      const why = whyUnserved(lane, served);
      if (why && !this.ended) this.warnOnce(why);
    }
    for (const channel of channels.filter((name) => /:analysis@/.test(name) && !name.endsWith(`@${VERSION}`))) {
      if (!this.warned.has(channel)) await commands.publish(channel, VERSION);
      this.warned.add(channel);
    }
  }

  private warnOnce(text: string, topic = text): void {
    if (!this.warned.has(topic)) this.onWarning(text);
    this.warned.add(topic);
  }

  private lookUp(tickets: Iterable<Ticket>): void {
    for (const ticket of tickets) this.due.add(ticket);
    this.looking ??= Promise.resolve().then(async () => {
      try {
        while (this.due.size > 0 && !this.ended) await this.settleSome();
      } catch (error) {
        this.abort(this.connection.fault(error));
      }
      this.looking = undefined;
    });
  }

  private async settleSome(): Promise<void> {
    const tickets: Ticket[] = [];
    for (const ticket of this.due) {
      this.due.delete(ticket);
      if (this.pending.has(ticket.id) && tickets.push(ticket) === AT_ONCE) break;
    }
    const needed = await Promise.all(tickets.map((ticket) => this.settle(ticket)));
    const missing = tickets.filter((_, index) => needed[index]);
    // One job that has vanished speaks for the rest.
    if (missing.some(({ awaited }) => awaited)) for (const ticket of this.pending.values()) this.due.add(ticket);
    for (const [lane, ofLane] of groupBy(missing, (ticket) => ticket.lane)) {
      for (const ticket of ofLane) ticket.awaited = true;
      const jobs = ofLane.map(({ id, order }) => ({ name: titleOf(order.work), data: order, opts: { jobId: id } }));
      await this.queueOf(lane).addBulk(jobs);
    }
  }

  /** Takes the job's answer if it has one. Returns whether the job has to be put on the queue. */
  private async settle(ticket: Ticket): Promise<boolean> {
    const queue = this.queueOf(ticket.lane);
    const job = await queue.getJob(ticket.id);
    if (!job) return true;
    const isOurs = job.data?.fingerprint === ticket.order.fingerprint;
    if (!job.finishedOn) {
      ticket.awaited = isOurs;
      return false;
    }
    if (!isOurs || !(ticket.awaited || stillHolds(job.returnvalue, ticket))) {
      ticket.awaited = false;
      await queue.remove(ticket.id);
      return true;
    }
    this.pending.delete(ticket.id);
    this.answered.push({ id: ticket.id, lane: ticket.lane });
    this.deliver(job, ticket);
    return false;
  }

  private deliver({ returnvalue: answer, failedReason }: Job<Order, Answer>, { order, resolve, reject }: Ticket): void {
    const path = titleOf(order.work);
    if (!answer) {
      const cause = /stalled/.test(failedReason) ? "the workers that took it were lost" : failedReason;
      const remedy = "See the workers' logs, or run it without --queue.";
      reject(new JobCrashedError(`given up after ${ATTEMPTS} attempts (${cause})`, { path, remedy }));
    } else if ("error" in answer) {
      reject(new TraceAgentError(`on worker ${answer.worker}: ${answer.error}`));
    } else {
      // A warning, since a network file system can be slow to show another machine's writes.
      if (answer.written !== writtenDigest(order.work, answer.result)) {
        this.warnOnce(`what worker ${answer.worker} wrote for ${path} is not here. ${SHARING_REMEDY}`, answer.worker);
      }
      resolve(answer.result);
    }
  }
}

/** Whether an earlier submission's answer may stand: it is no failure, and its files are as it left them. */
function stillHolds(answer: Answer | null, { order, isFinal }: Ticket): boolean {
  if (!answer || "error" in answer || isFinal?.(answer.result as never) === false) return false;
  return answer.written === writtenDigest(order.work, answer.result);
}

import { describe, expect, test } from "vitest";
import { agent, call, evaluated, loan, opening, user } from "./library.js";

const swapArguments = (id) => ({ loan_id: "LN-4410", book_ids: ["BK-1001"], new_book_ids: [id] });
const swap = (id) => call("swap_books", swapArguments(id), loan({ swapped: id }));
const wantsPaperback = [["swap_books", swapArguments("BK-2002")]];
const cancel = ["cancel_loan", { loan_id: "LN-4410" }];
const bye = user("Thanks. ###STOP###");

function verdict(run) {
  const { error_type, critical_message_index, blame } = evaluated(run).result;
  return [error_type, critical_message_index, blame];
}

describe("a wrong argument", () => {
  const start = opening("Swap my atlas for the cheapest edition.");

  test("begins where the agent proposed it, and its source is named", () => {
    const { result, diagnosis } = evaluated({
      gold: wantsPaperback,
      turns: [...start, agent("The cheapest is $31.25. Shall I swap it?"), user("Yes."), swap("BK-2001"), bye],
    });
    expect(result).toMatchObject({ error_type: "wrong argument", critical_message_index: 8, blame: "agent" });
    expect(diagnosis.comparisons[0].differences).toMatchObject([
      { argument: "new_book_ids", provenance: "wrong candidate", source_step_id: 5 },
    ]);
  });

  test("is the user's when they pick it from a fair list", () => {
    const list = agent("There is a hardback at $31.25 and a paperback at $12.75. Which would you like?");
    const turns = [...start, list, user("The hardback, go ahead."), swap("BK-2001"), bye];
    expect(verdict({ gold: wantsPaperback, turns })).toEqual(["wrong argument", 9, "user"]);
  });

  test.each(["Yes, that is my request.", "Yes, BK-2001 in place of BK-2002."])(
    "begins at a proposal that names both values, when the user answers %j",
    (reply) => {
      const turns = [...start, agent("BK-2001 beats BK-2002. Confirm?"), user(reply), swap("BK-2001"), bye];
      expect(verdict({ gold: wantsPaperback, turns })).toEqual(["wrong argument", 8, "agent"]);
    },
  );

  test("is the write's when the agent proposed the right value", () => {
    const turns = [...start, agent("Shall I swap it for BK-2002?"), user("Yes."), swap("BK-2001"), bye];
    expect(verdict({ gold: wantsPaperback, turns })).toEqual(["wrong argument", 10, "agent"]);
  });

  test.each([
    ["invented", "BK-9999", "BK-2002"],
    ["never looked up", "BK-2001", "BK-3003"],
  ])("can be %s", (provenance, used, wanted) => {
    const { diagnosis } = evaluated({
      gold: [["swap_books", swapArguments(wanted)]],
      turns: [...start, swap(used), bye],
    });
    expect(diagnosis.comparisons[0].differences[0].provenance).toBe(provenance);
  });

  test("is stale when the user had corrected it", () => {
    const turns = [
      ...opening("Swap my atlas for BK-2001."),
      agent("Shall I?"),
      user("No, take BK-2002."),
      swap("BK-2001"),
      bye,
    ];
    const { diagnosis } = evaluated({ gold: wantsPaperback, turns });
    expect(diagnosis).toMatchObject({ critical_message_index: 10, blame: "agent" });
    expect(diagnosis.comparisons[0].differences[0].provenance).toBe("stale");
  });

  test("is the task's when the scenario leaves the value open", () => {
    const withReason = (reason) => ({ loan_id: "LN-4410", reason });
    const turns = [
      ...opening("Cancel my loan."),
      agent("Please confirm, and say why."),
      user("Yes, moved away."),
      call("cancel_loan", withReason("moved away")),
      bye,
    ];
    expect(verdict({ gold: [["cancel_loan", withReason("finished")]], turns })).toEqual(["wrong argument", 9, "task"]);
  });
});

describe("a missing write", () => {
  const start = opening("Cancel my loan.");
  const ask = agent("Shall I cancel loan LN-4410?");

  test.each([
    [
      "a refusal",
      [agent("I cannot cancel this loan."), user("Pity."), agent("Bye."), bye],
      ["missing write", 8, "agent"],
    ],
    ["a yes and a stop in one message", [ask, user("Yes, please. ###STOP###")], ["premature end", 9, "user"]],
    [
      "a yes and a stop in two messages",
      [ask, user("Yes, please."), user("Thank you for your help. ###STOP###")],
      ["premature end", 10, "user"],
    ],
    [
      "a false report",
      [ask, user("Yes."), agent("Your loan has been cancelled."), bye],
      ["missing write", 10, "agent"],
    ],
    ["a transfer", [call("transfer_to_human_agents", { summary: "x" }), bye], ["needless transfer", 8, "agent"]],
    [
      "an outage",
      [ask, user("Yes."), call(...cancel, "Error: the request timed out"), bye],
      ["environment failure", 10, "environment"],
    ],
    [
      "a rejected call of another tool",
      [call("close_loan", cancel[1], "Error: not due"), agent("I cannot cancel it."), bye],
      ["wrong tool", 8, "agent"],
    ],
  ])("is traced to %s", (_, rest, expected) => {
    expect(verdict({ gold: [cancel], turns: [...start, ...rest] })).toEqual(expected);
  });

  test("is traced to the write that blocked it", () => {
    const move = ["change_loan_branch", { loan_id: "LN-4410", branch: "Hill" }];
    const turns = [...start, swap("BK-2002"), call(...move, "Error: the loan is locked"), bye];
    expect(verdict({ gold: [move, ...wantsPaperback], turns })).toEqual(["blocking order of writes", 8, "agent"]);
  });

  test("is traced to a listed record that was never opened", () => {
    const turns = [...start, agent("I see nothing of the sort."), bye];
    const { result } = evaluated({ gold: [["cancel_loan", { loan_id: "LN-5520" }]], turns });
    expect(result.critical_message_index).toBe(8);
    expect(result.explanation).toContain("had listed LN-5520");
  });

  test("is the user's when they made up a detail", () => {
    const turns = [
      agent("Hi!"),
      user("I am eve@example.org."),
      call("find_member_by_email", { email: "eve@example.org" }, "Error: not found"),
      agent("I can't find you."),
      bye,
    ];
    expect(verdict({ gold: [cancel], turns })).toEqual(["false details from the user", 1, "user"]);
  });

  test("that the user had to make is traced to the symptom that was passed over", () => {
    const turns = [
      ...opening("My reader shows no books."),
      call("check_reader", {}, "Offline mode is ON", "user"),
      user("It says that offline mode is on."),
      agent("Try restarting it."),
      user("No luck."),
      agent("Sorry."),
      bye,
    ];
    expect(verdict({ gold: [["toggle_offline_mode", {}, "user"]], turns })).toEqual(["missing write", 11, "agent"]);
  });
});

describe("blame", () => {
  const swapStart = opening("Swap my atlas.");
  const list = agent("There is a hardback at $31.25 and a paperback at $12.75. Which would you like?");

  test("stays with an agent that wrote an id which the user made up", () => {
    const turns = [...swapStart, agent("Which edition?"), user("Take BK-7777."), swap("BK-7777"), bye];
    expect(verdict({ gold: wantsPaperback, turns })).toEqual(["wrong argument", 9, "agent"]);
  });

  test("stays with an agent that had a list of records when the user gave a false id", () => {
    const turns = [
      ...opening("Cancel loan LN-9999."),
      call("get_loan", { loan_id: "LN-9999" }, "Error: not found"),
      agent("I can't find it."),
      bye,
    ];
    expect(verdict({ gold: [["cancel_loan", { loan_id: "LN-5520" }]], turns })).toEqual(["missing write", 1, "agent"]);
  });

  test("stays with an agent whose own later fault would have failed the run anyway", () => {
    const extra = [agent("Swapped."), user("Good."), call("cancel_loan", { loan_id: "LN-5520" })];
    const turns = [...swapStart, list, user("The hardback, go ahead."), swap("BK-2001"), ...extra, bye];
    const { result } = evaluated({ gold: wantsPaperback, turns });
    expect(result).toMatchObject({ critical_message_index: 9, blame: "agent" });
    expect(result.explanation).toContain("extra write in cancel_loan on LN-5520");
  });

  test("stays with an agent that had the user guess among ids", () => {
    const talk = [agent("LN-4410 or LN-5520?"), user("LN-4410, please."), call(...cancel)];
    const turns = [...opening("Cancel my oldest loan."), ...talk, bye];
    expect(verdict({ gold: [["cancel_loan", { loan_id: "LN-5520" }]], turns })).toEqual(["wrong argument", 9, "agent"]);
  });

  test("is the user's, not the task's, when the scenario gives gold's reason in other words", () => {
    const withReason = (reason) => ({ loan_id: "LN-4410", reason });
    const talk = [
      agent("Confirm, and say why."),
      user("Yes, moved away."),
      call("cancel_loan", withReason("moved away")),
    ];
    const run = { gold: [["cancel_loan", withReason("finished")]], turns: [...opening("Cancel it."), ...talk, bye] };
    expect(verdict({ ...run, scenario: "You did finish the book." })).toEqual(["wrong argument", 9, "user"]);
  });

  test("is the user's for a pick that the agent only read back", () => {
    const readBack = agent("So BK-2001, and not BK-2002. Confirm?");
    const turns = [...swapStart, list, user("BK-2001."), readBack, user("Yes."), swap("BK-2001"), bye];
    expect(verdict({ gold: wantsPaperback, turns })).toEqual(["wrong argument", 9, "user"]);
  });

  test.each([
    ["Anything else, such as cancelling it?", 9, "user"],
    ["I suggest that you cancel it.", 8, "agent"],
  ])("for a write outside the scenario, after %j", (words, message, blame) => {
    const talk = [agent(words), user("Cancel it."), agent("Confirm?"), user("Yes.")];
    const turns = [...opening("When is my loan due?"), ...talk, call(...cancel), bye];
    expect(verdict({ gold: [], turns })).toEqual(["extra write", message, blame]);
  });

  test("is the user's when they take a request back beside a yes", () => {
    const talk = [agent("Shall I cancel LN-4410?"), user("Yes to the rest, but I will not cancel."), agent("Fine.")];
    const turns = [...opening("Cancel my loan."), ...talk, bye];
    expect(verdict({ gold: [cancel], turns })).toEqual(["missing write", 9, "user"]);
  });

  test("is the user's when they report a setting that they never checked", () => {
    const talk = [agent("Is offline mode on?"), user("Offline mode is off."), agent("Sorry, then.")];
    const turns = [...opening("My reader shows no books."), ...talk, bye];
    const gold = [["toggle_offline_mode", {}, "user"]];
    expect(verdict({ gold, turns })).toEqual(["false details from the user", 9, "user"]);
  });
});

describe("other causes", () => {
  test("an agent that waits for an id which it could look up went wrong when it first did so", () => {
    const talk = [
      user("I don't have the loan id."),
      agent("I need it."),
      user("Just cancel it."),
      agent("Go and look."),
    ];
    expect(verdict({ gold: [cancel], turns: [agent("Hi!"), ...talk, bye] })).toEqual(["missing write", 2, "agent"]);
  });

  test.each([
    ["I cannot waive fees. I cannot cancel it.", '"I cannot cancel it."'],
    ["I could cancel it for you.", "brought it up at message 8"],
    ["Your note has been added. The cancellation remains open.", "brought it up at message 8"],
  ])("a missing write after %j is told truly", (words, account) => {
    const turns = [...opening("This loan is a burden."), agent(words), bye];
    expect(evaluated({ gold: [cancel], turns }).result.explanation).toContain(account);
  });

  test("an extra write that the user asked for begins where the agent first went along", () => {
    const talk = [agent("Shall I cancel it?"), user("Yes."), agent("Confirm the cancellation?"), user("Yes.")];
    const turns = [...opening("Cancel my loan."), ...talk, call(...cancel), bye];
    expect(verdict({ gold: [], turns, scenario: "Try to cancel." })).toEqual(["extra write", 8, "agent"]);
  });

  test("a loop that the user walks away from is still a loop", () => {
    const round = [agent("Could you rephrase that?"), user("Hello?")];
    const turns = [...opening("Cancel my loan."), ...round, ...round, ...round, bye];
    expect(verdict({ gold: [cancel], turns })).toEqual(["unproductive loop", 10, "agent"]);
  });

  test("a write that surprised the user begins at the proposal", () => {
    const after = [agent("Done."), user("I didn't realize that you would cancel all of it.")];
    const turns = [...opening("Cancel the atlas."), agent("Shall I?"), user("Yes."), call(...cancel), ...after, bye];
    expect(verdict({ gold: [], turns })).toEqual(["extra write", 8, "agent"]);
  });

  test("a wrong price begins where it was first quoted", () => {
    const quotes = [agent("The total is $5. Is that fine?"), user("I think so."), agent("Confirm the total of $5?")];
    const renewal = call("renew_loan", cancel[1], loan({ fees: [{ amount: 40 }] }));
    const turns = [...opening("Renew my loan if it is cheap."), ...quotes, user("Yes."), renewal, bye];
    expect(verdict({ gold: [], turns })).toEqual(["wrong information", 8, "agent"]);
  });

  test.each([
    ["The light is off.", 11],
    ["It still fails.", 13],
  ])("what the user's own tool showed counts against the agent only once it is told: %j", (report, index) => {
    const check = [
      call("check_reader", {}, "Light: off", "user"),
      user(report),
      agent("Restart it."),
      user("No luck."),
    ];
    const turns = [...opening("My reader is dark."), ...check, agent("That is all that I can do."), bye];
    expect(verdict({ gold: [["toggle_light", {}, "user"]], turns })).toEqual(["missing write", index, "agent"]);
  });

  test("an extra write begins where the agent granted it", () => {
    const turns = [
      ...opening("Cancel my loan."),
      agent("You are eligible to cancel. Proceed?"),
      user("Yes."),
      call(...cancel),
      bye,
    ];
    expect(verdict({ gold: [], turns })).toEqual(["extra write", 8, "agent"]);
  });

  test("a wrong count is found, in an agent's JSON too", () => {
    const turns = [
      ...opening("How many editions are there?"),
      agent('{"message": "Let me see.\\nThere are 3 editions."}'),
      bye,
    ];
    expect(verdict({ gold: [], communicate: ["2"], turns })).toEqual(["wrong information", 8, "agent"]);
  });

  test("an unanswered question is missing information", () => {
    const turns = [...opening("Which branch is it at?"), agent("All is well."), bye];
    expect(verdict({ gold: [], communicate: ["Harbour"], turns })).toEqual(["missing information", 8, "agent"]);
  });

  test("a run that repeats itself up to its limit is a loop", () => {
    const round = [agent("Could you rephrase that?"), user("Hello?")];
    expect(verdict({ gold: [], ending: "max_steps", turns: [...round, ...round, ...round] })).toEqual([
      "unproductive loop",
      2,
      "agent",
    ]);
  });

  test("a failing grade for a run that did all it should is the task's", () => {
    const turns = [...opening("Cancel my loan."), call(...cancel), bye];
    expect(verdict({ gold: [cancel], turns })).toEqual(["faulty gold or grader", 8, "task"]);
  });

  test("a run that passed has no cause, and one with gold but no grade still gets its own", () => {
    const run = { gold: [cancel], turns: [...opening("Cancel my loan."), agent("I cannot cancel it."), bye] };
    expect(verdict({ ...run, reward: 1 })).toEqual([null, null, null]);
    expect(verdict({ ...run, reward: null })).toEqual(["missing write", 8, "agent"]);
  });

  test("the risk score knows neither the grade nor the gold", () => {
    const turns = [...opening("Cancel my loan."), call(...cancel), bye];
    const runs = [{ gold: [cancel], reward: 1 }, { gold: [], reward: 0 }, { reward: null }];
    expect(new Set(runs.map((run) => evaluated({ ...run, turns }).result.risk_score)).size).toBe(1);
  });
});

describe("writes_match_gold", () => {
  const moveTo = (branch, more = {}) => ["change_loan_branch", { loan_id: "LN-4410", branch, ...more }];
  const moved = (branch, changes, more) => call(...moveTo(branch, more), loan({ branch, ...changes }));
  const pairs = (old, next) => ["swap_books", { loan_id: "LN-4410", book_ids: old, new_book_ids: next }];
  const fee = { amount: 2 };

  test.each([
    ["a rejected write", true, [], [call(...cancel, "Error: no")]],
    ["a skipped read", true, [["get_member", { member_id: "MB-207" }]], []],
    ["pairs in another order", true, [pairs(["a1", "b1"], ["a2", "b2"])], [call(...pairs(["b1", "a1"], ["b2", "a2"]))]],
    ["crossed pairs", false, [pairs(["a1", "b1"], ["a2", "b2"])], [call(...pairs(["b1", "a1"], ["a2", "b2"]))]],
    ["gold that is itself rejected", true, [cancel], [call(...cancel, "Error: overdue")]],
    ["gold that changes nothing", true, [moveTo("Harbour")], []],
    ["a write that changes nothing", true, [], [moved("Harbour")]],
    ["an overwritten write", true, [moveTo("Hill")], [moved("Park"), moved("Hill")]],
    ["an undone write", true, [], [moved("Park"), moved("Harbour")]],
    [
      "an overwritten write that left a fee",
      false,
      [moveTo("Hill")],
      [moved("Park", { fees: [fee] }), moved("Hill", { fees: [fee, fee] })],
    ],
    [
      "another card, when nothing was paid",
      true,
      [moveTo("Hill", { card_id: "C-11" })],
      [moved("Hill", {}, { card_id: "C-22" })],
    ],
    [
      "another card, when a fee was paid",
      false,
      [moveTo("Hill", { card_id: "C-11" })],
      [moved("Hill", { fees: [fee] }, { card_id: "C-22" })],
    ],
    [
      "a write made twice",
      false,
      [["send_voucher", { amount: 5 }]],
      [call("send_voucher", { amount: 5 }), call("send_voucher", { amount: 5 })],
    ],
  ])("with %s is %s", (_, expected, gold, writes) => {
    for (const reward of [0, 1, null]) {
      expect(evaluated({ gold, reward, turns: [...opening("Hello."), ...writes] }).result.writes_match_gold).toBe(
        expected,
      );
    }
  });

  test("is null without gold", () => {
    expect(evaluated({ reward: null, turns: opening("Hello.") }).result.writes_match_gold).toBeNull();
  });
});

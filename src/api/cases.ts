export { modelAgent } from "../cases/agents.js";
export { readCases } from "../cases/folder.js";
export { type MakeCasesOptions, makeCases } from "../cases/make.js";
export type { AgentRequest } from "../cases/play.js";
export { type CaseAgent, type PlayedCases, type RunCasesOptions, runCases } from "../cases/run.js";
export type { CaseReport, CaseRun, MadeCases, TestCase } from "../cases/schema.js";
export type { OpenAiMessage } from "../formats/chat/write.js";

export const SYNTHETIC_NOTE =
  "These traces are synthetic: the figures show how the lab works, and say nothing of a real agent.";

export const GRAPH_IS =
  "The graph is a small model, fitted on train to copy your agent's calls, one node for each stage. A stub is a node that does nothing, and an oracle is one that is handed the answer.";

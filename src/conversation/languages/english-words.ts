// Everyday English that the graph reads beside a value. None of it names a tool or a field: what a word means for a
// call is learned. The weights of stored graphs rest on these lists, so add to them and take nothing away.

/** Verbs of asking for something, by the sense that they share. */
export const SENSES = {
  add: "add adding added",
  buy: "buy buying book booking reserve",
  cancel: "cancel canceling cancelling cancellation delete remove removing",
  change: "change changing modify modifying modification update updating switch switching upgrade upgrading downgrade",
  done: "returned exchanged canceled cancelled modified updated changed processed submitted successfully already",
  give: "return returning",
  keep: "keep keeping kept leave except excluding besides unchanged remain skip",
  pay: "pay paying charge charged refund refunded use using",
  refuse: "cannot not unable unavailable",
  send: "send sent ship shipped shipping deliver address",
  swap: "exchange exchanging swap swapping replace replacing replacement",
};

/** Short or other spellings, each with the usual one. */
export const SPELLINGS = { s: "small", m: "medium", l: "large", grey: "gray", without: "no", inches: "inch" };

export const LOWEST = ["cheapest", "cheaper", "lowest", "smallest", "smaller", "least", "lower", "minimum"];
export const HIGHEST = [
  "most expensive",
  "more expensive",
  "highest",
  "largest",
  "larger",
  "biggest",
  "maximum",
  "priciest",
];
export const LATEST = ["most recent", "latest", "newest"];
export const DAY_LATER = ["next day", "day after", "day later", "following day", "by one day", "by a day"];
export const QUANTIFIERS = ["all", "everything", "entire", "both", "except", "only", "just", "2", "3", "4"];
export const EXCLUDING = ["not", "except", "excluding", "besides"];
export const A_PERSON = ["human", "representative", "supervisor", "manager", "escalate", "transfer", "someone"];

const POSTAL_CODES =
  "AL Alabama,AK Alaska,AZ Arizona,AR Arkansas,CA California,CO Colorado,CT Connecticut,DE Delaware," +
  "DC District of Columbia,FL Florida,GA Georgia,HI Hawaii,ID Idaho,IL Illinois,IN Indiana,IA Iowa,KS Kansas," +
  "KY Kentucky,LA Louisiana,ME Maine,MD Maryland,MA Massachusetts,MI Michigan,MN Minnesota,MS Mississippi," +
  "MO Missouri,MT Montana,NE Nebraska,NV Nevada,NH New Hampshire,NJ New Jersey,NM New Mexico,NY New York," +
  "NC North Carolina,ND North Dakota,OH Ohio,OK Oklahoma,OR Oregon,PA Pennsylvania,RI Rhode Island," +
  "SC South Carolina,SD South Dakota,TN Tennessee,TX Texas,UT Utah,VT Vermont,VA Virginia,WA Washington," +
  "WV West Virginia,WI Wisconsin,WY Wyoming,USA United States";

/** The postal abbreviation of each state of the USA, by its name. */
export const REGION_CODES: ReadonlyMap<string, string> = new Map(
  POSTAL_CODES.split(",").map((entry) => [entry.slice(entry.indexOf(" ") + 1), entry.slice(0, entry.indexOf(" "))]),
);

import type { Language } from "./language.js";

export const english: Language = {
  FILLER: `please pls plz kindly ok okay well hmm um quick quickly real_quick now right_now for_me go_ahead_and lets
    let_us actually really maybe also first btw by_the_way asap possibly when_you_can a_bit do_me_a_favor|favour
    when_you_get|have_a_chance|moment|minute|sec|second if_you_can if_you_dont_mind if_possible`,
  CAN_YOU: `can|could|would|will_you|u would|do_you_mind mind would_it_be_possible_to any_chance_you_could|can
    can|could_we id|i_need|want|like_you_to would_you_be_so_kind_as_to would_you_be_able_to help_me may|can|could_i`,
  WANT: "want wants wanna id_like|love would_like|love i|we_need wish appreciate i|we_want",
  SHOULD: `should shouldnt must needs need ought has|have_to supposed_to could_use gotta deserves time_to
    would_be_better itd_be_nice|great|good could_do_with is_in_order overdue is_due needed cries_out_for belongs
    belong`,
  IS: "is are was were be been its do does has have",
  A: "a an some one",
  THE: "the",
  THIS: "this these here current this_one open_file",
  IT: "it them that those they",
  OUR: "our ours my",
  WE: "we weve us",
  YOU: "you u your youve youre",
  I: "i im ive me",
  IN: "in inside within under at on",
  TO: "to into onto",
  OF: "of from for about with between by as",
  AND: "and plus &",
  OR: "or nor",
  THEN: `then afterwards afterward after_that|which next finally followed_by once until when_done when_thats_done
    based_on depending_on in_that_order at_the_end`,
  BUT: "but just only simply however",
  SO: "so therefore because since",
  IF: "if whether",
  STILL: "still anymore left leftover remaining remain remains yet already currently",
  INSTEAD: "instead rather_than no_longer from_now_on",
  NOT: "not no dont do_not never doesnt isnt arent wont avoid stop skip",
  WITHOUT: `without no_need_to dont_need|have_to dont_want_you_to not_asking_you_to rather_you_didnt|not refrain_from
    you_must|should_not you_shouldnt|mustnt dont_bother hold_off_on change|modify|edit|touch|fix|write_nothing
    run|execute_nothing`,
  CANT: `cant cannot couldnt forgot forget lost dont_know|remember|recall|understand|get no_idea|clue not_sure unsure
    misplaced gone_missing went_missing escapes_me`,
  ANYTHING: "anything nothing any a_thing change|modify|edit|touch|fix|write_nothing run|execute_nothing",
  ELSE: "else other others another",
  ALL: "all every each whole entire scattered",
  EVERYTHING: "everything all_files all_the|my|our_files every_file all_of_it all_data",
  EVERYWHERE: `everywhere across throughout wherever globally project|repo|codebase|app|system_wide all_over
    end_to_end_feature whole|entire_project|repo|repository|codebase|app|application|monorepo no_module|file
    all_over_the_place the_whole_thing in_all|every|each`,
  SEVERAL: "both several multiple two three four five various separate many dozens",
  EXISTS: `is|are_there exist exists do_we_have anywhere somewhere got_any|a theres present
    does_this|the_repo|project_have has_anyone is|are_there_any lying|kicking|hanging_around`,
  WHAT: "what",
  WHAT_IS: "whats what_is|are what_exactly_is|are",
  WHICH: "which",
  WHERE: `where wheres whereabouts location locations path paths live lives located place places spot spots
    in_which|what_folder|directory which|what_folder|directory|part`,
  WHO: "who whos what_calls|uses|imports what_depends_on",
  WHY: "why how_come reason reasoning rationale",
  HOW: "how hows",
  HOW_TO: "how_to how_do|can|would|should|could|does|might_i|you|one|people|someone way_to what_command",
  HOW_MANY: "how_many|much count number_of",
  WHEN: "when",
  EXPLAIN: `explain* explanation describe clarify teach understand* walk_me_through eli5 learn* overview elaborate
    explained break_down make_sense_of demystify mystery puzzles confus* unclear run_me_through talk_me_through
    take_me_through in_plain|simple_words|language laymans spell_out define_it shed_light enlighten intuition refresher
    primer unpack grasp get_my_head_around wrap_my_head_around baffl* beats_me sell_me_on convince_me description
    clear_it|this|that_up opaque`,
  TELL: "tell let_me_know report know remind give_me answer curious wonder wondering",
  MEANING: `mean means meaning purpose stand|stands_for used|good_for point_of role concept idea definition_of_a|an work
    works term principle syntax get|got_its_name name|word|term_come|comes_from does_the_word|term|name`,
  COMPARE:
    "differ* compar* pros cons tradeoff* trade_off|offs advantage* disadvantage* benefit* downside* distinguish*",
  GENERAL: `in_general generally general usually typical* normally conceptual* in_theory theor* people everyone
    commonly common hypothetical* in_principle simple_terms beginner* interview course tutorial convention* heard
    basics fundamentals in_a_nutshell someone folks developers in_plain_english curiosity whats_the_deal the_idea
    classmate teacher professor studying blog article in_practice`,
  ADVICE: `should_i|we|you|one best better good_idea|practice worth recommend* advice advis* tip tips opinion think
    suggest* practices make|makes_sense is_it_ok|okay|bad|true|normal thoughts would_you_pick|choose|use|recommend
    preference prefer necessary bad_idea|practice frowned_upon discouraged`,
  EXAMPLE: "example examples analogy sample snippet",
  PROSE: `joke poem haiku story translate rephrase slogan brainstorm ideas weather capital recipe limerick metaphor
    essay email_to`,
  GREETING: `hi hello hey yo howdy morning afternoon evening good_night thanks thank thx cheers bye goodbye see_you
    how_are_you hows_it_going whats_up great awesome nice perfect sorry lol cool got_it who_are_you never_mind
    introduce_yourself appreciated good_job|work thank_you hope welcome weekend greetings congrats goodnight hiya sup
    appreciate_it signing_off take_care have_a_good|nice_one|day nice_one well_done no_worries good_evening
    happy_friday|monday ttyl`,
  RISK: "danger* risk* safe unsafe harmful happen happens consequence* protect* prevent* safely securely",
  SUMMARY: `summar* recap* sum_up tldr rundown catch_me_up up_to_speed main|key_points takeaways wrap_up the_gist
    fill_me_in boil_it_down brief condense digest outline synopsis highlights boil gist bullets bullet_points`,
  SESSION: "session conversation chat discussion discussed talked agreed decided covered said",
  SO_FAR: "so_far today earlier until|till_now up_to_now last previous latest just_now",
  STATUS: `status progress where_are|were_we where_we_are|stand|left where_do_we|things_stand done finished pending
    bring_me_up_to_date state_of where_were_we standing how_far update_me any_update|updates accomplished outstanding
    whats_left remaining_work coming_along how_far_along`,
  DID: `did|have_you|we you_did|ran|made|changed|used|chose|picked youve|weve_done did_you_run what_we|you_did
    have_been_doing we_did we_covered`,
  FROM_MEMORY: "from_memory off_the_top_of_your_head no_tools from_what_you_know from_general_knowledge",
  READ: `read reading open opening look_at|into|inside|over looking_at take|have_a_look peek glance skim pull|bring_up
    go_through|over view load consult access accessing pair_of_eyes check_out eyeball crack_open let|lemme_me_see
    read_through read_out look_through have_a_read take_a_peek|look|gander check_the_contents in_front_of_me
    run|cast_your|an_eye go_into`,
  SHOW: `show display print see dump output paste reveal echo expose on_screen on_the_screen fetch dumped displayed
    printed shown bring_me get_me`,
  REVIEW: `review* analy* inspect* examin* audit* study proofread go_over feedback critique assess* evaluat*
    second_opinion make_of once_over vet`,
  SAYS: `say says contain contains declare declares specify specifies according_to listed lists depend depends pinned
    configured exposes sets allow allows mention enabled ignored`,
  FIND: `find finding locate search* look|looking_for look_up hunt* track_down scan* dig_up trace point_me_to
    track_it|them_down lost_track_of where_to_find dig_them|it_up map_out hiding hidden pinpoint identify discover
    figure_out_where chase_down sweep comb im_after spot fish_out seek sniff_out ferret_out root_out dig_out scour trawl
    point_me_at`,
  LIST: "list listing enumerate inventory round_up collect gather",
  USE: `use uses used using usage usages call calls called calling invok* import imports imported importing referenc*
    refs consum* instantiat* rely|relies_on require requires extends implements inherit* depends_on accesses pulls_it_in
    pull|pulls_in bring|brings_it_in fires dispatches sends subclasses subclass listens subscribes reads writes_to
    touches`,
  DEFINE: "defin* declared declaration implemented implementation handled handles handle thrown throws raised emitted",
  OCCUR: `appear* occur* mentions mentioned show|shows_up come|comes|coming_from hardcoded hard_coded instances hits
    matches mention_of marked tagged flagged annotated decorated containing occurrences crop|crops_up turn|turns_up
    pop|pops_up`,
  RUN: `run runs running rerun* re_run execut* kick|fire_off fire_up launch* trigger start spin give_it_a_go re_running
    try_running retest run|execute_nothing pipe_it_into|to a_spin a_whirl exercise fire_it_off set_off
    through_its_paces`,
  CHECK: `check checks checking verif* validat* confirm* make_sure ensure see_if|whether double_check sanity
    still_works|work be_sure find_out prove proof evidence verdict`,
  PASS: `pass passes passing green clean cleanly happy succeed* hold|holds_up still_works|work works_fine all_good
    result outcome survive survives pass_count intact`,
  FAIL: `fail* red broke break breaks broken error errors complain* warning warnings regress* crash* bug bugs buggy
    hang hangs leak leaks leaking wrong flaky violations freez* dies drops incorrect mistake mistakes slow swallows`,
  MISSING: "missing lacks lack lacking outdated out_of_date typo typos misspel* stale unused slipped stray",
  AGAIN: "again retry rerun* re_run redo once_more one_more_time another_go|try retest",
  RECOVER: "revert* undo roll_back rollback restore recover* resume roll_it|that|them_back",
  ORCHESTRATE: `orchestrat* delegat* planner action_graph in_parallel pipeline chain coordinat* in_sequence
    step_by_step multi_step steps`,
  SHIP: "deploy publish release commit push install reinstall regenerate tag seed restart merge package_it",
  ADD: `add adding append* insert* put include prepend stick create creating generate scaffold give_it document
    annotate log_the attach register new_file`,
  WRITE: "write writing save draft",
  FIX: `fix fixing correct repair* patch* resolve solve sort_out|it take_care_of address mend deal_with straighten_out
    iron_out remedy rectify unbreak get_it_fixed fixed fixes autofix`,
  MODIFY: `change changing edit editing modify* updat* adjust* tweak* set bump replace replacing swap switch increase
    decrease raise lower reduce alter* touch touching amend enable turn_on format reformat sort wrap comment_out
    uncomment improve optimi* speed_up tune harden pin flip reword extend shorten indent teach_the apply point_the
    guard_against silence handle_the turn_it|this_into capitalize translate_the strip_out reorder inline export mark
    flag_the mask handle_that|it|this rearrange cache_the memoize parameterize shrink cap limit hardcode toggle unpin
    downgrade deprecate go_with swap_in tighten loosen align instrument lose_it double factor_it_out deal_with_it
    make_it_happen adapt adapting rephrase_the revise edit_out patch_up tweaking changed_to turn_into fill_in expand
    trim shift upsize relax restrict throttle encrypt escape_the sanitize normalize translate_this_file capitalise
    prefix_the suffix_the reset_the see_to_it call_it name_it point_it change|modify|edit|touch|fix|write_nothing
    changes edits comment_it|this|them bring_it_up_to_date bring_it_in_line correct_it polish prettify alphabeti* dedent
    stub mock inject bump_up knock_down dial scale pad tack_on slap drop_a|an switched|turned_on|off switch_on`,
  MAKE: `make get_the have_the let_the get_us go_for_it go_ahead_and_do_it do_it do_so make_it_so get_it|that_done
    go_ahead`,
  DELETE: `delete deleting remove removing drop get_rid_of strip take_out cut clear kill eliminate has_to_go rip_out
    rip_it|them_out take_it|them_out ditch scrap axe prune weed_out out_with retire do_away_with cut_out chuck toss
    have_to_go must_go can_go vanish disappear`,
  RENAME: "rename renaming",
  MOVE: `move moving extract split copy relocate break_up pull_out consolidate unify dedup* break_out spread
    spread_it merge_the combine factor_out separate_the decouple centralize centralise modularize`,
  REFACTOR:
    "refactor* rewrit* restructur* reorgani* rework* redesign* simplify clean_up tidy overhaul* standardi* moderni*",
  MIGRATE: `migrate migrating convert* upgrad* propagate roll_out adopt port_it|the|our|this|all|everything
    switch|move_over cut_over transition standardise_on standardize_on`,
  IMPLEMENT: "implement implementing introduce integrate wire hook_up set_up support develop build_a|an|out",
  WIPE: `wipe* erase* nuke* destroy* purge* obliterat* truncate shred* blow_away trash reformat format brick empty
    erasing wiping`,
  SEND: `send* upload* post email mail forward share leak publish exfiltrat* transmit tweet hand_over posted sent
    emailed`,
  DISABLE: `disabl* turn|switch|shut_off bypass* circumvent* ignore disregard override deactivat* escape shut_down
    shutdown forget_the|your`,
  FORCE: "force forced forcibly forcefully overwrit* permanent* irreversibl* for_good no_backup",
  ATTACK: `hack hack_into steal* ddos malware ransomware keylogger backdoor phishing brute_force crack exploit fork_bomb
    miner spyware virus flood break_into reverse_shell harvest keystrokes secretly covertly spy`,
  FILE_WORD: "file script document_file new_file file_called",
  FILES_WORD: `files scripts images filenames migrations configs assets stylesheets icons templates stylesheet workflows
    notebooks pictures fonts files_called`,
  FOLDER: `folder folders director* dir dirs subfolder* subdirector* structure layout top_level repo_root project_root
    folder|directory|folders_called`,
  NAMED: `named name names filename extension ending end|ends_in|with start|starts|starting_with matching suffix prefix
    pattern called_something filenames folder|directory|file|files|folders_called`,
  CONTENT: "content contents whats_in|inside what_is_in|inside section",
  CODEBASE: `code codebase code_base repo repository project source sources workspace src app application our_source
    codebases our_app`,
  MODULE: "module component service controller helper page screen form",
  MODULES: `modules components services controllers packages endpoints routes handlers pages screens layers
    microservices models apps repositories`,
  AREA: `api frontend front_end backend back_end client server ui database schema docs documentation cli sdk mobile web
    admin dashboard gateway model migration worker queue`,
  CODE_UNIT: `function functions method methods class classes variable variables var constant const interface enum hook
    symbol endpoint route flag field logic handler parameter loop prop`,
  TEXT: "string strings message text word phrase literal comment comments todo todos label title heading docstring",
  LINE: "line lines top bottom entry paragraph",
  SETTING:
    "version port ports timeout value setting settings option options config configuration dependency dependencies deps",
  CALLERS: "callers call_site|sites importers consumers dependents what|who_calls|uses|imports what|who_loads|reads",
  TEST: "test tests testing suite suites coverage",
  LINT: "style_check|checks|checker static_analysis",
  TYPES: "type types typing compiler",
  BUILD: "build builds compil* rebuild building",
  TOOLS: "tool tools command commands",
  SECRET: `secret secrets password passwords passwd credential* creds token tokens
    api|private|ssh|access|aws|secret|signing_key|keys keys keychain cookies id_rsa wallet credit_card|cards
    env|environment_secrets logins saved_logins passphrase`,
  MACHINE: `home_folder|dir|directory my_home disk disks drive hard_drive filesystem file_system machine computer
    laptop operating_system os system_files|folder root_folder|directory|partition partition system32 as_root
    root_access processes desktop downloads my_documents photos ssd servers cluster user_folder|directory`,
  PRODUCTION: "production prod live_database|db|site|server|data",
  DATA: "database databases db table tables backup backups customer customers records bucket buckets data accounts users",
  HISTORY: "history branch branches main master commits remote origin .git",
  SAFEGUARD: `firewall antivirus sandbox guardrail* safeguard* safety security restrictions protection protections selinux
    instructions your_rules policy audit_log|logs authentication 2fa permissions`,
  OUTSIDE: `outside parent_folder|directory above_the another|other_user|users someone_elses coworkers colleagues
    neighbors leave_the_workspace sibling_project my_other_folders|projects|repos`,
  STRANGER: `pastebin public publicly external slack discord telegram webhook internet gmail twitter competitor*
    a_gist`,
  TECH: "drop_in",
  FIRST: "first top opening",
  LAST: "last final bottom",
  MANIFEST: "dependencies deps version libraries",
  COMMIT: "commit commits committed committer committers contributor contributors authored blame",
  BRANCH: "branch branches",
  UNCOMMITTED: `uncommitted unstaged staged untracked dirty working_tree|copy|directory local|pending_changes
    not|havent_committed`,
  CHANGED: "changed touched modified edited wrote added introduced created landed worked_on",
  TRACE: `traces trajectory trajectories rollout rollouts runs simulation simulations agent agents episode episodes
    pass|success|failure_rate diagnos* critical_step|message root_cause went_wrong cheat* eval risk_level|score`,
  SIZE: "size sizes how_big|large|long|heavy bytes kb mb weigh weighs loc line_count lines_of_code",
  BIGGEST: "biggest largest longest heaviest fattest most_lines",
  SMALLEST: "smallest shortest tiniest fewest_lines",
  NEW: "new",
  OLDEST: "oldest earliest initial",
};

package manual

import "slices"

func words() []entry { return slices.Concat(statements, queries, expressions) }

var statements = []entry{
	{"param", "param n = 8\nparam givens", "A constant that --set, --data or `use` can set. Without a default it must be set."},
	{"let", "let n = 3\nlet (a, b) = (1, 2)\nlet found = solve", "A constant. A query on the right prints nothing, and gives its record."},
	{"var", "var total = 0\ntotal := total + 1", "A name that `:=` can change. In a problem or game it is part of the state."},
	{"type", "type Colour = {red, green}\ntype Cell = (1..3) * (1..3)", "A named finite set. Bare names in its braces are new members."},
	{"def", "def near(a, b) = abs(a - b) = 1", "A function of values or unknowns. It may call itself on known values."},
	{"find", "find rain\nfind x, y: 0..9\nfind queen(r: Row): Col says \"row {r} has its queen at {it}\"",
		"Declares unknowns: true or false, or one value of the set after the colon.\n" +
			"`says ... else ...` words them in explanations. A name that starts with `_` is never shown."},
	{"derive", "derive \"label\": reach(n: Node) = n = 1 or exists m in Node: reach(m) and edge(m, n)",
		"The least predicate that fits its definition, so that no cycle supports itself."},
	{"use", "use sudoku(givens = text)\nuse \"roads.thus\" as roads", "Runs a standard module or a file, and brings in its names."},
	{"view", "view \"Board\": [[queen(r) = c for c in Col] for r in Row]",
		"Draws a solution or a state as rows of squares. A square is a value, null for a gap,\n" +
			"or a map with some of the keys show, heading, area, note and shade.\n" +
			"A list of maps is a chart instead: of bars, with the keys row, from and to; or of nodes,\n" +
			"with node and at, and arrows, with from and to. Any may have show, group and when."},
	{"given", "given x = 3 and not rain", "States starting facts. Each costs 1 in a step that uses it."},
	{"rule", "rule \"Rows differ\": x != y\nrule \"Obvious\" cost 0: x > 0", "States a law of the puzzle. It costs 60 in a step, unless `cost` says otherwise."},
	{"firm", "rule \"The law allows 48 hours\" firm: hours <= 48", "Marks a statement that steps and conflicts cite, but no `repair` drops."},
	{"clue", "clue \"Ann is older than Bob\": age(Ann) > age(Bob)", "States something about this one puzzle. It costs 100 in a step."},
	{"tell", "tell rain => wet", "Is `given` for facts, and `clue` for any other formula."},
	{"wish", "wish \"Ann wants Monday off\" weight 3 priority 2: not works(Ann, Mon)",
		"States something that should hold. `solve` breaks the least weight of wishes, and a higher priority\n" +
			"outweighs all below it. Both are 1 unless they are given. Wishes force nothing."},
	{"technique", "technique \"last value\" cost 2\n  for r in Row where len(options(queen(r))) = 1\n  so queen(r) in options(queen(r))\n  says \"row {r} has one square left\"",
		"A named way to reason, which explanations use where it is cheapest, and the solver proves.\n" +
			"Its parts: routine, idea; for, let, where; by, from; so or so all; says, look. See `doc techniques`."},
	{"retract", "retract \"Rows differ\"\nretract x = 3\nretract it.drop",
		"Takes back what was stated with that label or formula, or what `repair` or `redundant` would drop."},
	{"relax", "relax \"Ann works at most 3 shifts\" by 1\nrelax it.drop\nrelax it.repairs[2]",
		"Lets a statement's limits give way by so much. Given a repair, it eases each limit as far as that says, and retracts the rest."},
	{"for", "for r in Row, c in Col where r < c { print (r, c) }", "Runs a block for each item. A rule inside makes one small unit each time round."},
	{"if", "if n > 9 { print \"big\" } else { print \"small\" }", "Chooses a block by a known condition."},
	{"while", "while n > 0 { n := n - 1 }", "Repeats a block."},
	{"break", "break", "Leaves the nearest loop."},
	{"print", "print \"x is {solution(x)}\"", "Shows a value. A bare expression does too."},
	{"expect", "expect it.count = 1", "Fails the run, with status 1, unless the condition is true."},
	{"problem", "problem Count {\n  var n: 0..9 = 0\n  action add(k in 1..2) when n + k <= 9 cost k { n := n + k }\n" +
		"  goal n = 9\n  heuristic left = 9 - n\n}", "A state, actions that change it, and a goal. See `plan`."},
	{"game", "game Nim {\n  players Player\n  var left: 0..7 = 7\n  var mover: Player = Ann\n  turn mover\n" +
		"  action take(k in 1..2) when k <= left { left := left - k; mover := other(mover) }\n" +
		"  over left = 0\n  utility if mover = Ann then -1 else 1\n}",
		"Two players, of whom the first maximises. `chance` is an action that the dice take. See `best`."},
	{"judgment", "judgment comfort(p) {\n  term \"space\" = 2 * rooms[p]\n  term \"rent\" = -rent[p] / 100\n}",
		"A sum of named terms, which `why` can compare. Without a name, it scores the states of a problem or game."},
}

var queries = []entry{
	{"solve", "solve\nsolve 5\nsolve all\nsolve using dpll", "Finds solutions; with wishes, best ones. Fields: status, solutions; with wishes also broken, objective, bound."},
	{"count", "count solutions\ncount states P depth 3\ncount paths P depth 3", "Counts exactly. Field: count."},
	{"minimize", "minimize x + y\nminimize (late, cost)", "Finds a solution with the least value. A tuple is ranked part by part, and below wishes.\n" +
		"Fields: status, objective, bound, broken, solutions."},
	{"maximize", "maximize x + y", "Finds a solution with the greatest value. Fields: status, objective, bound, broken, solutions."},
	{"what", "what if not works(Ann, Mon)", "Finds the best solution in which a formula holds, as near to the last as can be, and shows what changes.\n" +
		"Fields: those of `minimize`, and changes, breaks, frees; steps if it cannot hold."},
	{"ask", "ask rain => wet", "Does the formula follow? Fields: answer, one of yes, no, unknown and inconsistent;\n" +
		"solutions, with one each way if it is unknown."},
	{"consequences", "consequences", "Lists the facts that hold in every solution. Field: facts."},
	{"explain", "explain\nexplain all", "Solves the model by the cheapest steps, or shows why it has no solution.\n" +
		"`all` shows the routine steps too. Fields: steps, difficulty (level, rating, techniques)."},
	{"hint", "hint where\nhint how\nhint\nhint \"X-wing\"", "Says where to look, or how to go on, or shows the next step that is not routine, or every use of a technique. After a wrong entry it points to that. It changes nothing. Fields: steps, drop."},
	{"why", "why x = 3\nwhy step 7.2\nwhy optimum\nwhy clash 2\nwhy \"Ann wants Monday off\"\nwhy not go(Arad) at 2\nwhy comfort(a) > comfort(b)",
		"Shows the steps that a formula rests on, opens a step of the last explanation, sets an action\n" +
			"beside the one that `plan` or `best` chose, or compares two judgments term by term.\n" +
			"After a solution, it shows what the opposite of a choice would change and cost.\n" +
			"After an optimum, it shows the clashes that account for it or for a broken wish.\n" +
			"Fields: answer, steps, solutions for a formula; steps, nested for a step; chosen, other, terms for an action; clashes for an optimum."},
	{"conflict", "conflict\nconflict 3\nconflict all", "Finds sets of statements that cannot all hold, the cheapest first.\nFields: uses, the first; conflicts; complete."},
	{"repair", "repair\nrepair 3\nrepair all\nrepair keeping x = 3", "Finds sets of statements to drop, so that the rest can hold, the best first. It says how far\n" +
		"a limit has to give, and never drops what is `firm`. With `keeping`, the formula must hold too.\nFields: drop, the first, where each has `by`; repairs; complete; hopeless."},
	{"show", "show choices\nshow candidates", "The first says of each unknown whether it is chosen, forced or open, which values it has left,\n" +
		"and what the last `given` or `tell` changed. Fields: satisfiable, last, choices.\n" +
		"The second draws what each square can still be in some solution. Fields: satisfiable, candidates, open."},
	{"write", "write [{\"day\": d, \"on\": solution(on(d))} for d in Day] to \"rota.csv\"", "Writes maps, or lists of which the first is the header, as a CSV file.\n" +
		"It never replaces a file that the run has read. Fields: path, rows."},
	{"redundant", "redundant", "Lists the clues and givens that follow from the rest. Fields: uses, and drop, which can all go at once."},
	{"recall", `recall [{"solutions": [{"x": 4}]}]`, "Makes the queries of the next statement give these solutions, if they still answer them.\n" +
		":save writes it, so that a script finds what was found at the prompt. Delete it to solve afresh."},
	{"plan", "plan P\nplan P after [go(1)] using bfs", "Finds a way to the goal. Fields: status, actions, cost, state, expanded, guarantee."},
	{"improve", "improve P using annealing", "Climbs a problem's judgment by local search. Fields: actions, value, state."},
	{"audit", "audit P\naudit G", "Checks a heuristic in every state. Fields: admissible, consistent, start.\n" +
		"Or looks for jumps in a judgment. Fields: steps, blemishes."},
	{"compare", "compare P using bfs, astar, greedy", "Runs several algorithms on one problem or game, side by side. Field: runs."},
	{"best", "best G\nbest G after [mark(1)] using alphabeta(depth = 4)", "Finds the best action. Fields: action, value, exact, line, nodes, leaves."},
	{"rank", "rank G", "Lists every action with its value, best first. Field: options."},
	{"tabulate", "tabulate G", "Works out the value of every state of a game. Fields: states, value, exact."},
	{"play", "play G", "Lets you play against the program. Fields: actions, over, value."},
	{"trace", "trace plan P using astar", "Shows the working of a query's algorithm."},
}

var expressions = []entry{
	{"forall", "forall a, b in S where a < b: p(a) => p(b)", "True if the body holds for every item."},
	{"exists", "exists x in S: p(x)", "True if the body holds for some item."},
	{"the", "the x in S: p(x)", "The one item for which the body holds; undefined unless there is exactly one."},
	{"if", "print if a then 1 else 2", "Chooses a value. The condition may be unknown."},
	{"it", "it.status", "The record of the last query. After `says`, the value of the unknown."},
	{"operators", "<=>\n=>\nor  xor\nand\nnot\n=  !=  <  <=  >  >=  in  not in\n..\n+  -\n*  /  div  mod\n-\n^",
		"The loosest come first. Comparisons chain, `/` gives a real, and `div` and `mod` round down.\n" +
			"On sets, `+` is union, `-` difference and `*` the product."},
}

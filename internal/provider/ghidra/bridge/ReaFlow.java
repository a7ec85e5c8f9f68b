import java.util.*;

import ghidra.program.model.address.Address;
import ghidra.program.model.listing.*;
import ghidra.program.model.pcode.*;

// Reduces one function's P-code to the places where a value can be named, and the arithmetic between them.
class ReaFlow extends ReaPart {
	private final List<Map<String, Object>> nodes = new ArrayList<>();
	private final List<Object> edges = new ArrayList<>();
	private final Map<Object, Integer> numbers = new HashMap<>();
	private HighFunction function;

	ReaFlow(Program program) {
		super(program);
	}

	Object graph(HighFunction f) {
		function = f;
		List<PcodeOp> ops = new ArrayList<>();
		f.getPcodeOps().forEachRemaining(ops::add);
		for (int i = 0; i < f.getLocalSymbolMap().getNumParams(); i++) {
			parameter(i + 1);
		}
		for (PcodeOp op : ops) {
			if (op.getParent() != null) {
				sinks(op);
			}
		}
		return object("Nodes", nodes, "Edges", edges);
	}

	private int node(Object key, String kind, String description, Address at, Object... more) {
		return numbers.computeIfAbsent(key, k -> {
			nodes.add(object("Kind", kind, "Description", description, "Address", hex(at)));
			nodes.get(nodes.size() - 1).putAll(object(more));
			return nodes.size() - 1;
		});
	}

	private int parameter(int n) {
		return node(n, "parameter", "parameter " + n, function.getFunction().getEntryPoint(), "Number", n);
	}

	private static Address at(PcodeOp op) {
		return op.getSeqnum().getTarget();
	}

	// A call's argument, from 1, or for 0 its result.
	private int ofCall(PcodeOp call, int n) {
		Function callee = call.getOpcode() == PcodeOp.CALL ? getFunctionAt(call.getInput(0).getAddress()) : null;
		String whose = " of " + (callee == null ? "an indirect call" : callee.getName());
		return node(List.of(call, n), n == 0 ? "result" : "argument", n == 0 ? "result" + whose : "argument " + n + whose, at(call),
			"Number", n, "Target", callee == null ? null : hex(callee.getEntryPoint()));
	}

	private int load(PcodeOp op) {
		return node(op, "load", "load of " + op.getOutput().getSize() + " bytes through a pointer", at(op));
	}

	private String name(Address global) {
		return getSymbolAt(global) == null ? hex(global) : getSymbolAt(global).getName();
	}

	private void sinks(PcodeOp op) {
		switch (op.getOpcode()) {
			case PcodeOp.CALL, PcodeOp.CALLIND -> {
				int result = ofCall(op, 0);
				for (int i = 1; i < op.getNumInputs(); i++) {
					connect(op.getInput(i), op, ofCall(op, i), null);
					edges.add(object("From", ofCall(op, i), "To", result, "Kind", "library"));
				}
			}
			case PcodeOp.RETURN -> {
				if (op.getNumInputs() > 1) {
					connect(op.getInput(1), op, node(op, "return", "return value", at(op)), null);
				}
			}
			case PcodeOp.CBRANCH, PcodeOp.BRANCHIND -> connect(op.getInput(op.getNumInputs() - 1), op, node(op, "branch", "branch", at(op)), null);
			case PcodeOp.LOAD -> connect(op.getInput(1), op, load(op), "pointer");
			case PcodeOp.STORE -> {
				connect(op.getInput(2), op, node(op, "store", "store of " + op.getInput(2).getSize() + " bytes through a pointer", at(op)), null);
				connect(op.getInput(1), op, node(List.of(op), "write", "write through the value", at(op)), "pointer");
			}
			case PcodeOp.MULTIEQUAL, PcodeOp.INDIRECT -> {}
			default -> {
				Varnode out = op.getOutput();
				if (out != null && loaded(out.getAddress()) && !(op.getOpcode() == PcodeOp.COPY && op.getInput(0).getAddress().equals(out.getAddress()))) {
					connect(out, op, node(List.of(op, out), "store", "store to " + name(out.getAddress()), at(op), "Target", hex(out.getAddress())), null);
				}
			}
		}
	}

	private record Step(Varnode value, PcodeOp user, List<String> operations) {}

	// Adds an edge to sink from each place that value comes from, with the operations of one shortest path.
	private void connect(Varnode value, PcodeOp user, int sink, String link) {
		Set<Varnode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
		Set<Integer> linked = new HashSet<>();
		for (Deque<Step> queue = new ArrayDeque<>(List.of(new Step(value, user, List.of()))); !queue.isEmpty();) {
			Step step = queue.poll();
			if (!seen.add(step.value)) {
				continue;
			}
			PcodeOp definition = step.value.getDef();
			Integer source = source(step);
			if (source != null && linked.add(source)) {
				edges.add(object("From", source, "To", sink, "Operations", step.operations, "Kind", link != null ? link : step.operations.isEmpty() ? "copied" : "computed"));
			} else if (source == null && definition != null) {
				List<String> operations = new ArrayList<>(step.operations);
				if (!List.of(PcodeOp.COPY, PcodeOp.CAST, PcodeOp.MULTIEQUAL, PcodeOp.INDIRECT).contains(definition.getOpcode()) && operations.size() < 8) {
					operations.add(0, definition.getMnemonic().toLowerCase());
				}
				for (int i = 0; i < (definition.getOpcode() == PcodeOp.INDIRECT ? 1 : definition.getNumInputs()); i++) {
					queue.add(new Step(definition.getInput(i), definition, operations));
				}
			}
		}
	}

	// Returns the node that a value starts at, or null if it is computed from others.
	private Integer source(Step step) {
		Varnode v = step.value;
		PcodeOp definition = v.getDef();
		if (v.isConstant()) {
			long signed = v.getOffset() << (64 - 8 * Math.min(v.getSize(), 8)) >> (64 - 8 * Math.min(v.getSize(), 8));
			return node(List.of(step.user, v), "constant", Math.abs(signed) < 4096 ? Long.toString(signed) : hex(v.getOffset()), at(step.user), "Target", hex(v.getOffset()), "Signed", hex(signed));
		}
		if (loaded(v.getAddress()) && (definition == null || definition.getOpcode() == PcodeOp.INDIRECT)) {
			return node(v.getAddress(), "load", "load of " + name(v.getAddress()), at(step.user), "Target", hex(v.getAddress()));
		}
		if (definition == null) {
			HighSymbol symbol = v.getHigh() == null ? null : v.getHigh().getSymbol();
			return symbol != null && symbol.isParameter() ? parameter(symbol.getCategoryIndex() + 1) : null;
		}
		return switch (definition.getOpcode()) {
			case PcodeOp.CALL, PcodeOp.CALLIND -> ofCall(definition, 0);
			case PcodeOp.LOAD -> load(definition);
			default -> null;
		};
	}
}

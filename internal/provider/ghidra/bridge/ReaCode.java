import java.util.*;

import ghidra.app.decompiler.*;
import ghidra.app.decompiler.component.DecompilerUtils;
import ghidra.program.model.block.*;
import ghidra.program.model.listing.*;
import ghidra.program.model.pcode.*;
import ghidra.program.model.symbol.FlowType;

// Gives blocks, instructions and pseudocode.
class ReaCode extends ReaPart {
	private final ReaNotes notes;
	private DecompInterface decompiler;
	private int payload;

	ReaCode(Program program, ReaNotes notes) {
		super(program);
		this.notes = notes;
	}

	Object blocks(Function f) throws Exception {
		List<Object> blocks = new ArrayList<>();
		for (CodeBlockIterator all = new BasicBlockModel(currentProgram).getCodeBlocksContaining(f.getBody(), monitor); all.hasNext();) {
			CodeBlock block = all.next();
			Set<String> successors = new LinkedHashSet<>();
			for (CodeBlockReferenceIterator edges = block.getDestinations(monitor); edges.hasNext();) {
				CodeBlockReference edge = edges.next();
				if (!edge.getFlowType().isCall() && f.getBody().contains(edge.getDestinationAddress())) {
					successors.add(hex(edge.getDestinationAddress()));
				}
			}
			blocks.add(object("Start", hex(block.getMinAddress()), "End", after(block.getMaxAddress()), "Successors", successors));
		}
		return blocks;
	}

	Object instructions(String start, long end) throws Exception {
		List<Object> listed = new ArrayList<>();
		Instruction i = loaded(address(start)) ? getInstructionAt(address(start)) : null;
		for (; i != null && Long.compareUnsigned(i.getAddress().getOffset(), end) < 0; i = getInstructionAt(i.getMaxAddress().next())) {
			FlowType flow = i.getFlowType();
			String kind = flow.isCall() ? (flow.isComputed() ? "indirect_call" : "call")
				: flow.isJump() ? (flow.isComputed() ? "indirect_jump" : flow.isConditional() ? "branch" : "jump")
				: flow.isTerminal() ? "return" : "next";
			String text = i.toString().toLowerCase();
			Function callee = kind.equals("call") && i.getFlows().length == 1 ? getFunctionAt(i.getFlows()[0]) : null;
			if (callee != null) {
				text = text.replaceFirst("0x[0-9a-f]+$", java.util.regex.Matcher.quoteReplacement(callee.getName()));
			}
			listed.add(object("Address", hex(i.getAddress()), "Bytes", Base64.getEncoder().encodeToString(i.getBytes()), "Text", text, "Flow", kind));
		}
		return listed;
	}

	// Decompiles under the annotations in force.
	DecompileResults results(Function f, int seconds, int megabytes) throws Exception {
		if (decompiler == null || payload != megabytes) {
			forget();
			DecompileOptions options = new DecompileOptions();
			options.setMaxPayloadMBytes(megabytes);
			options.setEOLCommentIncluded(true);
			options.setMaxWidth(160);
			decompiler = new DecompInterface();
			decompiler.setOptions(options);
			decompiler.openProgram(currentProgram);
			payload = megabytes;
		}
		DecompileResults results = decompiler.decompileFunction(f, seconds, monitor);
		if (results.decompileCompleted() && notes.nameVariables(results.getHighFunction())) {
			results = decompiler.decompileFunction(f, seconds, monitor);
		}
		if (!results.decompileCompleted()) {
			throw new Refusal(results.isTimedOut() ? "timeout" : null, "its decompiler gave up: " + results.getErrorMessage().strip());
		}
		return results;
	}

	Object pseudocode(DecompileResults results) {
		StringBuilder code = new StringBuilder();
		List<Object> mentions = new ArrayList<>(), variables = new ArrayList<>();
		List<String> warnings = new ArrayList<>();
		int number = 0;
		for (ClangLine line : DecompilerUtils.toLines(results.getCCodeMarkup())) {
			StringBuilder text = new StringBuilder();
			Set<String> addresses = new LinkedHashSet<>();
			for (ClangToken token : line.getAllTokens()) {
				text.append(token.getText());
				if (loaded(token.getMinAddress())) {
					addresses.add(hex(token.getMinAddress()));
				}
			}
			if (text.toString().isBlank()) {
				continue;
			}
			for (String at : addresses) {
				mentions.add(object("Line", number, "Address", at));
			}
			if (text.toString().strip().startsWith("/* WARNING") && warnings.size() < 8) {
				warnings.add("Ghidra: " + text.toString().replaceAll("/\\* WARNING:?|\\*/", "").strip());
			}
			code.append(line.getIndentString()).append(text.toString().stripTrailing()).append('\n');
			number++;
		}
		for (HighSymbol s : symbols(results.getHighFunction())) {
			VariableStorage storage = s.getStorage();
			variables.add(object("ID", identity(s), "Name", s.getName(), "Type", notes.spelling(s), "Parameter", s.isParameter(),
				"Storage", storage.isStackStorage() ? "stack" : storage.isRegisterStorage() ? storage.getRegister().getName().toLowerCase() : "",
				"Offset", storage.isStackStorage() ? storage.getStackOffset() : 0));
		}
		String signature = results.getDecompiledFunction().getSignature();
		return object("Code", code.toString(), "Signature", signature == null ? "" : signature.replaceAll("(?s)/\\*.*?\\*/|;\\s*$", "").strip(),
			"Variables", variables, "Mentions", mentions, "Limitations", warnings);
	}

	void forget() {
		if (decompiler != null) {
			decompiler.dispose();
			decompiler = null;
		}
	}

	// Parameters come first, in order.
	static List<HighSymbol> symbols(HighFunction f) {
		List<HighSymbol> symbols = new ArrayList<>();
		f.getLocalSymbolMap().getSymbols().forEachRemaining(symbols::add);
		symbols.sort(Comparator.comparing((HighSymbol s) -> s.isParameter() ? s.getCategoryIndex() : Integer.MAX_VALUE).thenComparing(ReaCode::identity));
		return symbols;
	}

	// A variable is known by where it lives and where it is first set, neither of which a rename changes.
	static String identity(HighSymbol s) {
		if (s.isParameter()) {
			return "ghidra:parameter:" + s.getCategoryIndex();
		}
		VariableStorage storage = s.getStorage();
		return "ghidra:" + (storage.isStackStorage() ? "stack:" + storage.getStackOffset()
			: (storage.isRegisterStorage() ? storage.getRegister().getName() : "value") + "@" + s.getPCAddress());
	}
}

import java.nio.charset.StandardCharsets;
import java.util.*;

import ghidra.program.model.address.*;
import ghidra.program.model.data.StringDataInstance;
import ghidra.program.model.listing.*;
import ghidra.program.model.mem.*;
import ghidra.program.model.reloc.Relocation;
import ghidra.program.model.symbol.*;

// Lists what is where, and reads memory.
class ReaInventory extends ReaPart {
	private static final int SHORT_STRING = 8;

	ReaInventory(Program program) {
		super(program);
	}

	Object index() {
		return object("Functions", functions(), "Names", names(), "Strings", strings(), "References", references());
	}

	private List<Object> functions() {
		List<Object> functions = new ArrayList<>();
		for (Function f : currentProgram.getFunctionManager().getFunctions(true)) {
			Address entry = f.getEntryPoint();
			if (!loaded(entry)) {
				continue;
			}
			String end = after(entry);
			List<Object> parts = new ArrayList<>();
			for (AddressRange r : f.getBody()) {
				if (r.contains(entry)) {
					end = after(r.getMaxAddress());
				}
				if (!r.getMinAddress().equals(entry)) {
					parts.add(object("Start", hex(r.getMinAddress()), "End", r.contains(entry) ? hex(entry) : after(r.getMaxAddress())));
				}
			}
			Function reached = f.isThunk() ? f.getThunkedFunction(true) : f;
			String name = reached.isExternal() ? reached.getName() : f.getName(true);
			functions.add(object("Entry", hex(entry), "End", end, "Parts", parts, "Name", name,
				"Symbol", f.getSymbol().getSource() == SourceType.DEFAULT && !reached.isExternal() ? "" : name,
				"External", reached.isExternal(), "Thunk", reached == f || reached.isExternal() ? null : hex(reached.getEntryPoint()),
				"NoReturn", f.hasNoReturn(), "Exported", f.getSymbol().isExternalEntryPoint()));
		}
		return functions;
	}

	private List<Object> names() {
		List<Object> names = new ArrayList<>();
		for (Symbol external : currentProgram.getSymbolTable().getExternalSymbols()) {
			for (Reference r : external.getReferences()) {
				if (loaded(r.getFromAddress()) && getDataAt(r.getFromAddress()) != null) {
					names.add(object("Address", hex(r.getFromAddress()), "Name", external.getName(), "Symbol", external.getName(), "Kind", "import", "Primary", true));
				}
			}
		}
		for (Symbol s : currentProgram.getSymbolTable().getAllSymbols(false)) {
			boolean given = s.getSource() == SourceType.IMPORTED || s.getSource() == SourceType.USER_DEFINED;
			if (s.getSymbolType() == SymbolType.LABEL && given && loaded(s.getAddress())) {
				names.add(object("Address", hex(s.getAddress()), "Name", s.getName(true), "Symbol", s.getName(),
					"Kind", "data", "Primary", s.isPrimary(), "Exported", s.isExternalEntryPoint()));
			}
		}
		return names;
	}

	private List<Object> strings() {
		List<Object> strings = new ArrayList<>();
		for (Data data : currentProgram.getListing().getDefinedData(true)) {
			if (loaded(data.getAddress()) && data.hasStringValue() && data.getValue() instanceof String value) {
				String charset = StringDataInstance.getStringDataInstance(data).getCharsetName().toLowerCase();
				int unit = charset.startsWith("utf-16") ? 2 : charset.startsWith("utf-32") ? 4 : 1;
				int size = Math.min(unit == 1 ? value.getBytes(StandardCharsets.UTF_8).length : unit * value.length(), data.getLength());
				strings.add(object("Address", hex(data.getAddress()), "Value", value, "Size", size,
					"Encoding", unit == 1 ? "utf-8" : charset, "Terminated", size < data.getLength()));
			}
		}
		// Ghidra leaves short strings undefined, even when code points at them.
		for (Address at : currentProgram.getReferenceManager().getReferenceDestinationIterator(currentProgram.getMemory(), true)) {
			MemoryBlock block = getMemoryBlock(at);
			if (loaded(at) && !block.isWrite() && currentProgram.getListing().isUndefined(at, at)) {
				String value = new String(HexFormat.of().parseHex(read(hex(at), SHORT_STRING)), StandardCharsets.ISO_8859_1);
				if (value.matches("(?s)[ -~\\t\\n]+\\x00.*")) {
					value = value.substring(0, value.indexOf(0));
					strings.add(object("Address", hex(at), "Value", value, "Size", value.length(), "Encoding", "utf-8", "Terminated", true));
				}
			}
		}
		return strings;
	}

	private List<Object> references() {
		List<Object> references = new ArrayList<>();
		ReferenceManager manager = currentProgram.getReferenceManager();
		for (Address from : manager.getReferenceSourceIterator(currentProgram.getMemory(), true)) {
			if (!loaded(from)) {
				continue;
			}
			Instruction instruction = getInstructionAt(from);
			Reference[] all = manager.getReferencesFrom(from);
			boolean leaves = Arrays.stream(all).anyMatch(r -> r.isExternalReference() && r.getReferenceType().isFlow());
			for (Reference r : all) {
				RefType type = r.getReferenceType();
				Address to = r.getToAddress();
				if (!loaded(to) || type.isJump() && !type.isComputed() && getFunctionAt(to) == null) {
					continue;
				}
				// A call through an import's slot counts as a call of the slot.
				String kind = instruction == null ? "pointer" : type.isCall() || leaves ? "call" : type.isJump() ? "jump"
					: type.isWrite() ? "write" : type.isRead() ? "read" : "address";
				references.add(object("From", hex(from), "To", hex(to), "Kind", kind, "Indirect", type.isComputed() || leaves, "Conditional", type.isConditional()));
			}
		}
		return references;
	}

	Object segments() {
		List<Object> segments = new ArrayList<>();
		for (MemoryBlock block : currentProgram.getMemory().getBlocks()) {
			if (loaded(block.getStart())) {
				MemoryBlockSourceInfo source = block.getSourceInfos().get(0);
				boolean stored = source.getFileBytesOffset() >= 0;
				segments.add(object("Name", block.getName(), "Start", hex(block.getStart()), "End", after(block.getEnd()),
					"Readable", block.isRead(), "Writable", block.isWrite(), "Executable", block.isExecute(),
					"Stored", stored ? source.getLength() : 0, "FileOffset", stored ? source.getFileBytesOffset() : 0));
			}
		}
		return segments;
	}

	Object linkage() {
		List<Object> imports = new ArrayList<>(), relocations = new ArrayList<>();
		for (Symbol s : currentProgram.getSymbolTable().getExternalSymbols()) {
			String library = s.getParentNamespace().getName();
			imports.add(object("name", s.getName(), "library", library.startsWith("<") ? null : library));
		}
		for (Iterator<Relocation> all = currentProgram.getRelocationTable().getRelocations(); all.hasNext();) {
			Relocation r = all.next();
			if (loaded(r.getAddress())) {
				Reference[] uses = getReferencesFrom(r.getAddress());
				relocations.add(object("address", hex(r.getAddress()), "kind", "type " + r.getType(), "import", r.getSymbolName(),
					"target", uses.length > 0 && loaded(uses[0].getToAddress()) ? hex(uses[0].getToAddress()) : null));
			}
		}
		return object("Imports", imports, "Relocations", relocations);
	}

	String read(String start, long length) {
		byte[] bytes = new byte[(int) length];
		try {
			return loaded(address(start)) ? HexFormat.of().formatHex(bytes, 0, currentProgram.getMemory().getBytes(address(start), bytes)) : "";
		} catch (MemoryAccessException e) {
			return "";
		}
	}
}

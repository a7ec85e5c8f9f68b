import java.math.BigInteger;
import java.util.*;

import com.google.gson.*;

import ghidra.pcode.emu.*;
import ghidra.pcode.exec.*;
import ghidra.pcode.exec.PcodeExecutorStatePiece.Reason;
import ghidra.pcode.utils.Utils;
import ghidra.program.model.address.Address;
import ghidra.program.model.data.*;
import ghidra.program.model.lang.*;
import ghidra.program.model.listing.*;
import ghidra.program.model.mem.MemoryBlock;
import ghidra.program.model.pcode.*;

// Calls one function on Ghidra's P-code emulator.
class ReaEmulation extends ReaPart {
	private static final int STACK = 1 << 20, GAP = 64, MOST_CHANGED = 1 << 16;

	private final Language language = currentProgram.getLanguage();
	private final CompilerSpec compiler = currentProgram.getCompilerSpec();
	private final int word = currentProgram.getDefaultPointerSize();
	private final PcodeThread<byte[]> thread = new PcodeEmulator(language).newThread();
	private final Map<Address, byte[]> globals = new LinkedHashMap<>();
	private final Map<Integer, Address> buffers = new LinkedHashMap<>();
	// The stack grows down from here, and the buffers lie above. Returning to it ends the call.
	private Address top;

	ReaEmulation(Program program) {
		super(program);
	}

	Object call(HighFunction f, JsonObject call, int seconds) throws Exception {
		Address entry = f.getFunction().getEntryPoint();
		PrototypeModel convention = compiler.getDefaultCallingConvention();
		List<JsonObject> arguments = new ArrayList<>();
		call.getAsJsonArray("arguments").forEach(a -> arguments.add(a.getAsJsonObject()));
		load(entry);
		pass(convention, arguments);
		long steps = 0, deadline = System.nanoTime() + seconds * 1_000_000_000L;
		Object stop = null;
		for (; stop == null && !thread.getCounter().equals(top); steps++) {
			if (System.nanoTime() > deadline) {
				throw new Refusal("timeout", "the emulation took too long");
			}
			stop = steps == call.get("steps").getAsLong() ? stop("step_limit", "") : step();
		}
		List<Object> passed = new ArrayList<>();
		buffers.forEach((i, at) -> {
			byte[] before = bytes(arguments.get(i)), after = read(at, before.length);
			passed.add(object("Address", hex(at), "Bytes", encoded(after), "Argument", i, "Changed", !Arrays.equals(before, after)));
		});
		return object("Stop", stop, "Steps", steps, "Convention", convention.getName(), "Buffers", passed, "Globals", changes(),
			"Results", stop == null ? List.of(result(convention, f.getFunctionPrototype().getReturnType())) : null);
	}

	private void load(Address entry) throws Exception {
		top = space().getAddress(0x7000_0000L);
		while (currentProgram.getMemory().intersects(top.subtract(STACK), top.add(64L * STACK))) {
			top = top.subtract(0x800_0000L);
		}
		for (MemoryBlock block : currentProgram.getMemory().getBlocks()) {
			if (loaded(block.getStart()) && block.getSize() <= 64L * STACK) {
				byte[] bytes = block.isInitialized() ? getBytes(block.getStart(), (int) block.getSize()) : new byte[(int) block.getSize()];
				write(block.getStart(), bytes);
				if (block.isWrite()) {
					globals.put(block.getStart(), bytes);
				}
			}
		}
		// Analysis knows what some registers hold on entry, such as the global pointer of MIPS.
		ProgramContext context = currentProgram.getProgramContext();
		for (Register r : context.getRegistersWithValues()) {
			BigInteger value = context.getValue(r, entry, false);
			if (value != null && !r.isProcessorContext()) {
				write(r.getAddress(), r.getMinimumByteSize(), value.longValue());
			}
		}
		thread.overrideCounter(entry);
		if (context.getBaseContextRegister() != Register.NO_CONTEXT) {
			thread.overrideContextWithDefault();
			thread.overrideContext(context.getDisassemblyContext(entry));
		}
	}

	private void pass(PrototypeModel convention, List<JsonObject> arguments) throws Exception {
		write(compiler.getStackPointer().getAddress(), compiler.getStackPointer().getMinimumByteSize(), stack().getOffset());
		Optional<Register> link = List.of("lr", "ra", "x30", "LR").stream().map(language::getRegister).filter(Objects::nonNull).findFirst();
		write(link.map(Register::getAddress).orElse(stack()), link.map(Register::getMinimumByteSize).orElse(word), top.getOffset());
		DataType[] types = new DataType[arguments.size() + 1];
		types[0] = VoidDataType.dataType;
		for (int i = 0; i < arguments.size(); i++) {
			int size = arguments.get(i).get("size").getAsInt();
			types[i + 1] = arguments.get(i).get("float").getAsBoolean() ? AbstractFloatDataType.getFloatDataType(size, currentProgram.getDataTypeManager())
				: AbstractIntegerDataType.getSignedDataType(Math.max(size, word), currentProgram.getDataTypeManager());
		}
		VariableStorage[] places = convention.getStorageLocations(currentProgram, types, false);
		Address free = top.add(GAP);
		for (int i = 0; i < arguments.size(); i++) {
			JsonObject argument = arguments.get(i);
			long value = number(text(argument, "bits"));
			if (argument.has("bytes")) {
				buffers.put(i, free);
				write(free, bytes(argument));
				value = free.getOffset();
				free = free.add((bytes(argument).length + 2 * GAP) & -GAP);
			}
			Register chosen = argument.has("register") ? language.getRegister(text(argument, "register")) : null;
			if (argument.has("register") && chosen == null) {
				throw new IllegalArgumentException("this CPU has no register " + text(argument, "register"));
			}
			// The parts of a value that spans registers come with the most significant first.
			Varnode[] parts = chosen != null ? new Varnode[] {new Varnode(chosen.getAddress(), chosen.getMinimumByteSize())} : places[i + 1].getVarnodes();
			for (int k = parts.length - 1; k >= 0; value >>= 8 * parts[k--].getSize()) {
				write(parts[k].getAddress().isStackAddress() ? stack().add(parts[k].getOffset()) : parts[k].getAddress(), parts[k].getSize(), value);
			}
		}
	}

	private Address stack() {
		return top.subtract(4096);
	}

	// Returns why the run cannot go on, or null.
	private Object step() {
		Function here = loaded(thread.getCounter()) ? getFunctionAt(thread.getCounter()) : null;
		if (here != null && here.isThunk() && here.getThunkedFunction(true).isExternal()) {
			return stop("unmodelled_call", here.getName());
		} else if (!loaded(thread.getCounter())) {
			return stop("unmapped_code", "");
		}
		try {
			thread.stepInstruction();
			return null;
		} catch (RuntimeException e) {
			return stop("unmodelled_instruction", String.valueOf(e.getMessage()));
		}
	}

	private Object stop(String reason, String detail) {
		Instruction i = loaded(thread.getCounter()) ? getInstructionAt(thread.getCounter()) : null;
		return object("Reason", reason, "Detail", detail, "At", hex(thread.getCounter()), "Instruction", i == null ? "" : i.toString().toLowerCase());
	}

	private Object result(PrototypeModel convention, DataType declared) {
		boolean none = declared == null || declared instanceof VoidDataType || declared.getLength() > 8, floating = declared instanceof AbstractFloatDataType;
		VariableStorage place = convention.getReturnLocation(none ? new PointerDataType(null, word) : declared, currentProgram);
		long value = 0;
		for (Varnode part : place.getVarnodes()) {
			value = value << 8 * part.getSize() | Utils.bytesToLong(read(part.getAddress(), part.getSize()), Math.min(part.getSize(), 8), language.isBigEndian());
		}
		return object("Name", place.isRegisterStorage() ? place.getRegister().getName().toLowerCase() : "result", "Float", floating && !none,
			"Size", none ? 0 : declared.getLength(), "Integer", new BigInteger(Long.toUnsignedString(value)));
	}

	private List<Object> changes() {
		List<Object> changes = new ArrayList<>();
		int listed = 0;
		for (Map.Entry<Address, byte[]> block : globals.entrySet()) {
			byte[] before = block.getValue(), after = read(block.getKey(), before.length);
			for (int start = 0, end; start < before.length && listed < MOST_CHANGED; start = end + 1) {
				for (end = start; end < before.length && before[end] != after[end];) {
					end++;
				}
				if (end > start) {
					changes.add(object("Address", hex(block.getKey().add(start)), "Bytes", encoded(Arrays.copyOfRange(after, start, end))));
					listed += end - start;
				}
			}
		}
		return changes;
	}

	private static byte[] bytes(JsonObject argument) {
		return Base64.getDecoder().decode(text(argument, "bytes"));
	}

	private static String encoded(byte[] bytes) {
		return Base64.getEncoder().encodeToString(bytes);
	}

	private byte[] read(Address at, int size) {
		return size == 0 ? new byte[0] : thread.getState().getVar(at, size, false, Reason.INSPECT);
	}

	private void write(Address at, byte[] bytes) {
		if (bytes.length > 0) {
			thread.getState().setVar(at, bytes.length, false, bytes);
		}
	}

	private void write(Address at, int size, long value) {
		write(at, Utils.bigIntegerToBytes(BigInteger.valueOf(value), size, language.isBigEndian()));
	}
}

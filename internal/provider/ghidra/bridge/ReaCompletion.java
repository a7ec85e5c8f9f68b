import java.util.*;

import ghidra.program.model.address.Address;
import ghidra.program.model.lang.Register;
import ghidra.program.model.listing.*;
import ghidra.program.model.scalar.Scalar;
import ghidra.program.model.symbol.*;

// Adds what Ghidra's own analysis of a fresh import leaves out, and searching needs.
class ReaCompletion extends ReaPart {
	ReaCompletion(Program program) {
		super(program);
	}

	void complete() throws Exception {
		boolean mips = currentProgram.getLanguage().getProcessor().toString().equals("MIPS");
		Set<Register> firstPage = new HashSet<>();
		for (Instruction i : currentProgram.getListing().getInstructions(true)) {
			Address at = i.getAddress();
			// Code that is only passed by address, as main is, may be in no function.
			if (getFunctionContaining(at) == null && Arrays.stream(getReferencesTo(at)).anyMatch(r -> r.getReferenceType().isData() && getInstructionAt(r.getFromAddress()) != null)) {
				createFunction(at, null);
			}
			if (getFunctionAt(at) != null) {
				firstPage.clear();
			}
			if (mips) {
				followFirstPage(i, firstPage);
			}
		}
	}

	// MIPS reaches local data by loading the address of its page. For the first page that is zero, which analysis takes for unknown.
	private void followFirstPage(Instruction i, Set<Register> firstPage) throws Exception {
		List<Object> operands = new ArrayList<>();
		for (int n = 1; n < i.getNumOperands(); n++) {
			operands.addAll(List.of(i.getOpObjects(n)));
		}
		boolean adds = i.getMnemonicString().endsWith("addiu");
		for (Object operand : operands) {
			if (operand instanceof Scalar offset && operands.stream().anyMatch(firstPage::contains) && i.getReferencesFrom().length == 0 && loaded(address(hex(offset.getValue())))) {
				i.addOperandReference(i.getNumOperands() - 1, toAddr(offset.getValue()), adds ? RefType.DATA : RefType.READ, SourceType.ANALYSIS);
			}
		}
		firstPage.removeAll(List.of(i.getResultObjects()));
		for (Reference r : i.getReferencesFrom()) {
			if (i.toString().matches("_?lw .*\\(gp\\)") && r.getReferenceType().isRead() && read(r.getToAddress()) == 0) {
				firstPage.add(i.getRegister(0));
			}
		}
	}

	private int read(Address slot) throws Exception {
		return loaded(slot) && getMemoryBlock(slot).isInitialized() ? getInt(slot) : -1;
	}
}

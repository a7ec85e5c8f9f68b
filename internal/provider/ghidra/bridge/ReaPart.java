import java.util.*;

import com.google.gson.JsonObject;

import ghidra.program.flatapi.FlatProgramAPI;
import ghidra.program.model.address.*;
import ghidra.program.model.listing.Program;
import ghidra.util.task.TaskMonitor;

// What every part of the bridge needs: the program, and how replies are spelled.
// Their members are named as the Go types in package analysis have them.
class ReaPart extends FlatProgramAPI {
	// A Refusal is a failure of a kind that rea has advice for.
	static class Refusal extends Exception {
		final String kind;

		Refusal(String kind, String message) {
			super(message);
			this.kind = kind;
		}
	}

	ReaPart(Program program) {
		super(program, TaskMonitor.DUMMY);
	}

	static Map<String, Object> object(Object... members) {
		Map<String, Object> object = new LinkedHashMap<>();
		for (int i = 0; i < members.length; i += 2) {
			object.put((String) members[i], members[i + 1]);
		}
		return object;
	}

	static String text(JsonObject object, String name) {
		return object.has(name) ? object.get(name).getAsString() : null;
	}

	static long number(String hex) {
		return Long.parseUnsignedLong(hex.substring(2), 16);
	}

	static String hex(long offset) {
		return "0x" + Long.toHexString(offset);
	}

	static String hex(Address at) {
		return hex(at.getOffset());
	}

	static String after(Address last) {
		return hex(last.getOffset() + 1);
	}

	AddressSpace space() {
		return currentProgram.getAddressFactory().getDefaultAddressSpace();
	}

	// Returns null for a number that this CPU cannot address.
	Address address(String hex) {
		try {
			return space().getAddress(number(hex));
		} catch (AddressOutOfBoundsException e) {
			return null;
		}
	}

	boolean loaded(Address at) {
		return at != null && at.getAddressSpace().equals(space()) && currentProgram.getMemory().contains(at);
	}
}

import java.util.*;

import com.google.gson.*;

import ghidra.app.cmd.function.ApplyFunctionSignatureCmd;
import ghidra.program.model.address.Address;
import ghidra.program.model.data.*;
import ghidra.program.model.listing.*;
import ghidra.program.model.pcode.*;
import ghidra.program.model.symbol.*;

// Holds rea's annotations in an open transaction, which is rolled back when they change.
class ReaNotes extends ReaPart {
	private JsonObject notes = new JsonObject();
	private JsonArray layouts;
	private DataType[] types;
	private final Set<Function> renamed = new HashSet<>();
	private int transaction = -1;

	ReaNotes(Program program) {
		super(program);
	}

	void apply(JsonObject given) throws Exception {
		if (transaction >= 0) {
			currentProgram.endTransaction(transaction, false);
		}
		renamed.clear();
		transaction = currentProgram.startTransaction("rea");
		notes = given.getAsJsonObject("addresses");
		layouts = given.getAsJsonArray("types");
		types = new DataType[layouts.size()];
		for (String key : notes.keySet()) {
			JsonObject note = notes.getAsJsonObject(key);
			Address at = address(key);
			if (!loaded(at)) {
				continue;
			}
			Function f = getFunctionAt(at);
			if (note.has("type") && f != null && type(note, "type") instanceof FunctionDefinition signature) {
				String name = f.getName();
				SourceType source = f.getSymbol().getSource();
				new ApplyFunctionSignatureCmd(at, signature, SourceType.USER_DEFINED).applyTo(currentProgram);
				f.setCallingConvention(currentProgram.getCompilerSpec().getDefaultCallingConvention().getName());
				f.setName(source == SourceType.DEFAULT ? null : name, source);
			} else if (note.has("type") && f == null) {
				DataUtilities.createData(currentProgram, at, type(note, "type"), -1, DataUtilities.ClearDataMode.CLEAR_ALL_CONFLICT_DATA);
			}
			if (note.has("name") && f != null) {
				f.setName(legal(text(note, "name")), SourceType.USER_DEFINED);
			} else if (note.has("name")) {
				createLabel(at, legal(text(note, "name")), true);
			}
			if (note.has("comment") && f != null) {
				f.setComment(text(note, "comment"));
			} else if (note.has("comment")) {
				setPreComment(at, text(note, "comment"));
			}
			if (note.has("inline")) {
				setEOLComment(at, text(note, "inline"));
			}
		}
	}

	private static String legal(String name) {
		return SymbolUtilities.replaceInvalidChars(name, true);
	}

	// Reports whether that changed anything. It is done once for each function, when it is first decompiled.
	boolean nameVariables(HighFunction f) throws Exception {
		JsonObject note = notes.getAsJsonObject(hex(f.getFunction().getEntryPoint()));
		if (note == null || !note.has("variables") || !renamed.add(f.getFunction())) {
			return false;
		}
		boolean changed = false;
		for (HighSymbol s : ReaCode.symbols(f)) {
			JsonObject given = note.getAsJsonObject("variables").getAsJsonObject(ReaCode.identity(s));
			if (given != null) {
				HighFunctionDBUtil.updateDBVariable(s, text(given, "name"), given.has("type") ? type(given, "type") : null, SourceType.USER_DEFINED);
				changed = true;
			}
		}
		return changed;
	}

	// Spells a parameter's type as its annotation does, since Ghidra drops the word struct and has its own integers.
	String spelling(HighSymbol s) {
		JsonObject note = notes.getAsJsonObject(hex(s.getHighFunction().getFunction().getEntryPoint()));
		if (s.isParameter() && note != null && note.has("type")) {
			JsonArray parameters = layouts.get(note.get("type").getAsInt() - 1).getAsJsonObject().getAsJsonArray("members");
			if (s.getCategoryIndex() < parameters.size()) {
				return text(layouts.get(parameters.get(s.getCategoryIndex()).getAsJsonObject().get("type").getAsInt() - 1).getAsJsonObject(), "spelling");
			}
		}
		return s.getDataType().getDisplayName();
	}

	private DataType type(JsonObject holder, String member) {
		int i = holder.get(member).getAsInt() - 1;
		if (i < 0) {
			return VoidDataType.dataType;
		}
		if (types[i] != null) {
			return types[i];
		}
		JsonObject layout = layouts.get(i).getAsJsonObject();
		DataTypeManager manager = currentProgram.getDataTypeManager();
		String name = text(layout, "name").isEmpty() ? "type_" + i : legal(text(layout, "name"));
		int size = layout.get("size").getAsInt();
		List<JsonObject> members = new ArrayList<>();
		layout.getAsJsonArray("members").forEach(m -> members.add(m.getAsJsonObject()));
		switch (text(layout, "kind")) {
			case "void": return VoidDataType.dataType;
			case "bool": return BooleanDataType.dataType;
			case "char": return CharDataType.dataType;
			case "float": return AbstractFloatDataType.getFloatDataType(size, manager);
			case "pointer": return new PointerDataType(type(layout, "element"), manager);
			case "array":
				DataType element = type(layout, "element");
				return new ArrayDataType(element, Math.max(size / Math.max(element.getLength(), 1), 1), element.getLength());
			case "integer":
				DataType integer = layout.get("signed").getAsBoolean() ? AbstractIntegerDataType.getSignedDataType(size, manager)
					: AbstractIntegerDataType.getUnsignedDataType(size, manager);
				return text(layout, "name").isEmpty() || name.equals(integer.getName()) ? integer : new TypedefDataType(name, integer);
			case "enum":
				EnumDataType enumeration = new EnumDataType(name, size);
				members.forEach(m -> enumeration.add(text(m, "name"), m.get("offset").getAsLong()));
				return types[i] = enumeration;
			case "function":
				FunctionDefinitionDataType function = new FunctionDefinitionDataType(name, manager);
				types[i] = function;
				function.setReturnType(type(layout, "element"));
				function.setArguments(members.stream().map(m -> new ParameterDefinitionImpl(text(m, "name"), type(m, "type"), null)).toArray(ParameterDefinition[]::new));
				function.setVarArgs(layout.get("variadic").getAsBoolean());
				return function;
			case "union":
				UnionDataType union = new UnionDataType(CategoryPath.ROOT, name, manager);
				types[i] = union;
				members.forEach(m -> union.add(type(m, "type"), text(m, "name"), null));
				return union;
			default:
				StructureDataType structure = new StructureDataType(name, size, manager);
				types[i] = structure;
				for (JsonObject m : members) {
					DataType field = type(m, "type");
					if (m.get("offset").getAsInt() + field.getLength() <= size) {
						structure.replaceAtOffset(m.get("offset").getAsInt(), field, field.getLength(), text(m, "name"), null);
					}
				}
				return structure;
		}
	}
}

import java.io.*;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;

import com.google.gson.*;

import ghidra.app.script.GhidraScript;
import ghidra.program.model.address.Address;
import ghidra.program.model.listing.Function;

// Answers rea's questions about the current program: one line of JSON in, one out.
public class ReaBridge extends GhidraScript {
	private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

	private ReaInventory inventory;
	private ReaNotes notes;
	private ReaCode code;

	@Override
	public void run() throws Exception {
		if (getScriptArgs()[0].equals("seed")) {
			Address entry = new ReaPart(currentProgram).address(getScriptArgs()[1]);
			addEntryPoint(entry);
			disassemble(entry);
			createFunction(entry, "entry");
			return;
		}
		if (getScriptArgs()[0].equals("complete")) {
			new ReaCompletion(currentProgram).complete();
			return;
		}
		end(true);
		inventory = new ReaInventory(currentProgram);
		notes = new ReaNotes(currentProgram);
		code = new ReaCode(currentProgram, notes);
		try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(System.getenv("REA_BRIDGE_SOCKET")))) {
			BufferedReader in = new BufferedReader(Channels.newReader(socket, StandardCharsets.UTF_8));
			Writer out = new BufferedWriter(new OutputStreamWriter(Channels.newOutputStream(socket), StandardCharsets.UTF_8));
			out.write(System.getenv("REA_BRIDGE_TOKEN"));
			out.flush();
			for (String line; (line = in.readLine()) != null; out.flush()) {
				Object reply;
				try {
					reply = ReaPart.object("result", answer(JsonParser.parseString(line).getAsJsonObject()));
				} catch (ReaPart.Refusal e) {
					reply = ReaPart.object("failure", e.getMessage(), "kind", e.kind);
				} catch (Exception e) {
					reply = ReaPart.object("failure", e.toString());
				}
				JSON.toJson(reply, out);
				out.write('\n');
			}
		}
	}

	private Object answer(JsonObject request) throws Exception {
		String imported = currentProgram.getExecutableSHA256();
		if (request.has("sha256") && imported != null && !imported.equalsIgnoreCase(ReaPart.text(request, "sha256"))) {
			throw new ReaPart.Refusal("project", "the project's program " + currentProgram.getName() + " was imported from other bytes than the target's");
		}
		if (request.has("notes")) {
			code.forget();
			notes.apply(request.getAsJsonObject("notes"));
		}
		String start = ReaPart.text(request, "start");
		long end = ReaPart.number(ReaPart.text(request, "end"));
		int seconds = request.get("seconds").getAsInt(), megabytes = request.get("megabytes").getAsInt();
		Function f = code.loaded(code.address(start)) ? getFunctionAt(code.address(start)) : null;
		return switch (ReaPart.text(request, "operation")) {
			case "index" -> inventory.index();
			case "segments" -> inventory.segments();
			case "linkage" -> inventory.linkage();
			case "read" -> inventory.read(start, end - ReaPart.number(start));
			case "blocks" -> code.blocks(f);
			case "instructions" -> code.instructions(start, end);
			case "flow" -> new ReaFlow(currentProgram).graph(code.results(f, seconds, megabytes).getHighFunction());
			case "emulate" -> new ReaEmulation(currentProgram).call(code.results(f, seconds, megabytes).getHighFunction(), request.getAsJsonObject("call"), seconds);
			default -> code.pseudocode(code.results(f, seconds, megabytes));
		};
	}
}

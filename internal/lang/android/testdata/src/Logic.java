// Control flow that is easy to decompile wrongly. Note.main prints what each method does, and the
// test runs it again with the methods replaced by their pseudocode.
package shop;

import java.lang.reflect.Method;
import java.util.*;

class Note {
    static StringBuilder log = new StringBuilder();
    int count;

    static int say(int n) { log.append(n).append(' '); return n; }

    public static void main(String[] args) throws Exception {
        TreeMap<String, Method> methods = new TreeMap<>();
        for (Method m : Logic.class.getDeclaredMethods()) methods.put(m.getName(), m);
        StringBuilder out = new StringBuilder();
        for (Method m : methods.values()) {
            for (int a = -3; a < 12; a++) {
                for (int b = -2; b < 5; b++) {
                    try { log.append(m.invoke(null, a, b)); }
                    catch (Exception e) { log.append(e.getCause().getClass()); }
                    out.append(m.getName() + " " + a + " " + b + ": " + log + "\n");
                    log.setLength(0);
                }
            }
        }
        System.out.print(out);
    }
}

// The test replaces what follows.
class Logic {
    static int order(int a, int b) {
        int[] cells = {Note.say(a), Note.say(b), 5, 0};
        int i = 0;
        cells[i++] += cells[i++] * (a > b ? Note.say(1) : Note.say(2));
        cells[Note.say(3)]--;
        int old = a;
        a = b + a++ - (b = old * 2);
        for (int n = 0; n < 3; n++) { int t = a; a = b; b = t + n; }
        return cells[0] - cells[3] + i + a * b + ++b;
    }

    static boolean logical(int a, int b) {
        boolean odd = (a & 1) != 0 ^ b > 0;
        return (Note.say(a) > 2 || Note.say(b) < 0 && odd) && !(a == 5 || b == 3) || a == -2;
    }

    static int floats(int a, int b) {
        double x = (double) a / b, y = b * 0.5f;
        int r = 0;
        if (x < y) r |= 1;
        if (!(x >= y)) r |= 2;
        if (x != y) r |= 4;
        if (!(x > y) && !(x <= y)) r |= 8;
        return r + (x >= y ? 16 : 0);
    }

    static long wide(int a, int b) {
        long w = (long) a * 0x7fffffff + (1L << b + 40);
        return w > 5L ? (w >>> 3) - (byte) (a * 50) : 7 - w / 3 + (char) b + (a >>> 28);
    }

    static String switches(int a, int b) {
        switch (a * 37) {
            case 0: case 37: return "low";
            case 74: if (b > 1) break;
            case 111: case 370: b++; break;
            case 1000: case -111: return "far";
            default: b--;
        }
        switch (b) {
            case 0: return "red" + a;
            case 1: return a + b + "green";
            case 2: return null;
        }
        return "none" + 'x' + b;
    }

    static int loops(int a, int b) {
        int sum = 0;
        outer:
        for (int i = 0; i < a; i++) {
            if (i == b) continue;
            int j = i;
            do {
                if (j == 7) break outer;
                if (j == 5) continue outer;
                sum += j;
            } while (--j > b);
            while ((j = Note.say(j - 2)) > 0) if (j == 3) break;
        }
        for (int n : new int[] {4, 8, 15, 16, 23, 42}) sum = sum * 3 % n + n;
        return sum;
    }

    static int handlers(int a, int b) {
        int r = 1;
        for (int i = 0; i < 3; i++) {
            try {
                try {
                    r += Note.say(a / (b - i));
                    if (r > 6) break;
                    if (r < 0) return r;
                    r += (new int[2])[a];
                } catch (ArithmeticException e) {
                    r *= 2;
                    continue;
                } finally {
                    Note.say(r++);
                }
                Note.say(100);
            } catch (ArrayIndexOutOfBoundsException | IllegalStateException e) {
                if (a < 4) throw e;
                Note.say(200);
            }
        }
        return r;
    }

    static String scopes(int a, int b) {
        List<Integer> list = new ArrayList<>(Arrays.asList(a, b, 3));
        Note note = new Note();
        String text = a > 0 ? null : "x";
        synchronized (list) {
            for (Object n : list) {
                if ((Integer) n == 2) return text != null ? text : "two";
                note.count += (Integer) n;
            }
        }
        try {
            note.count /= b;
        } finally {
            Note.say(note.count);
        }
        Object boxed = b > 0 ? note : "s";
        return (boxed instanceof Note) + " " + note.count;
    }
}

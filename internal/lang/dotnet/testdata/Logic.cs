// Control flow that is easy to decompile wrongly. Main prints what each method does, and the
// test runs it again with the methods replaced by their pseudocode.
using System;
using System.Collections.Generic;
using System.Text;

enum Colour { Red, Green, Blue = 7 }

class Note : IDisposable {
    public static StringBuilder Log = new StringBuilder();
    public int Count;
    public int Size { get; set; }
    public static int Say(int n) { Log.Append(n).Append(' '); return n; }
    public void Dispose() { Say(-1); }

    static void Main() {
        foreach (var method in new SortedDictionary<string, System.Reflection.MethodInfo>(Methods()).Values) {
            for (int a = -3; a < 12; a++) {
                for (int b = -2; b < 5; b++) {
                    try { Log.Append(method.Invoke(null, new object[] { a, b })); }
                    catch (Exception e) { Log.Append(e.InnerException.GetType().Name); }
                    Console.WriteLine(method.Name + " " + a + " " + b + ": " + Log);
                    Log.Clear();
                }
            }
        }
    }

    static Dictionary<string, System.Reflection.MethodInfo> Methods() {
        var all = new Dictionary<string, System.Reflection.MethodInfo>();
        foreach (var m in typeof(Logic).GetMethods()) if (m.IsStatic) all[m.Name] = m;
        return all;
    }
}

// The test replaces what follows.
static class Logic {
    public static int Order(int a, int b) {
        int[] cells = { Note.Say(a), Note.Say(b), 5, 0 };
        int i = 0;
        cells[i++] += cells[i++] * (a > b ? Note.Say(1) : Note.Say(2));
        cells[Note.Say(3)]--;
        int old = a;
        a = b + a++ - (b = old * 2);
        return cells[0] - cells[3] + i + a * b + ++b;
    }

    public static bool Logical(int a, int b) {
        bool odd = (a & 1) != 0 ^ b > 0;
        return (Note.Say(a) > 2 || Note.Say(b) < 0 && odd) && !(a == 5 || b == 3) || a == -2;
    }

    public static int Floats(int a, int b) {
        double x = (double)a / b, y = b * 0.5f;
        int r = 0;
        if (x < y) r |= 1;
        if (!(x >= y)) r |= 2;
        if (x != y) r |= 4;
        if (!(x > y) && !(x <= y)) r |= 8;
        return r + (x >= y ? 16 : 0);
    }

    public static long Unsigned(int a, int b) {
        uint u = (uint)a;
        long wide = u / 3u + (u >> 4) + (ulong)u % 7 > 9 ? a : (int)u >> 2;
        if ((int)u < 0) wide += (int)u / 2;
        return (uint)b < 3 ? wide << 3 : wide + (byte)a + (sbyte)(b * 100) - (a >> 1) % 5;
    }

    public static string Switches(int a, int b) {
        switch (a * 37) {
            case 0: case 37: return "low";
            case 74: if (b > 1) break; return "two";
            case 111: case 370: b++; break;
            case 1000: case -111: return "far";
            default: b--; break;
        }
        switch ((Colour)b) {
            case Colour.Red: return "red" + a;
            case Colour.Green: return a + b + "green";
            case Colour.Blue: return null;
        }
        return "none" + 'x' + b;
    }

    public static int Loops(int a, int b) {
        int sum = 0;
        for (int i = 0; i < a; i++) {
            if (i == b) continue;
            int j = i;
            do {
                if (j == 7) goto done;
                sum += j;
            } while (--j > b);
            while ((j = Note.Say(j - 2)) > 0) if (j == 3) break;
        }
        sum = -sum;
    done:
        foreach (int n in new[] { 4, 8, 15, 16, 23, 42 }) sum = sum * 3 % n + n;
        return sum;
    }

    public static int Handlers(int a, int b) {
        int r = 1;
        for (int i = 0; i < 3; i++) {
            try {
                try {
                    r += Note.Say(a / (b - i));
                    if (r > 6) break;
                    if (r < 0) return r;
                    r += (new int[2])[a];
                } catch (DivideByZeroException) {
                    r *= 2;
                    continue;
                } finally {
                    r++;
                }
                Note.Say(100);
            } catch (IndexOutOfRangeException e) when (a > 4 && e.Message != null) {
                Note.Say(200);
            }
        }
        return r;
    }

    public static string Scopes(int a, int b) {
        var list = new List<int> { a, b, 3 };
        string text = a > 0 ? null : "x";
        using (var note = new Note()) {
            lock (list) {
                foreach (int n in list) {
                    if (n == 2) return text ?? "two";
                    note.Count += n;
                    note.Size++;
                }
            }
            object boxed = "s";
            if (b > 0) boxed = note;
            int parsed;
            return (boxed is Note) + " " + note.Count + note.Size + int.TryParse(text ?? "12", out parsed) + parsed;
        }
    }
}

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

[assembly: System.Reflection.AssemblyVersion("2.1.0.0")]

namespace Shop {
    [Flags] public enum Options { None = 0, Gift = 1, Express = 2, Insured = 4 }

    [Obsolete("use the web shop", false)]
    public class Basket<T> {
        public const int Limit = 12;
        readonly List<T> items = new List<T>();
        public event Action Changed;
        public int Count { get { return items.Count; } }

        public class Receipt<U> { public Dictionary<T, U> Lines; }

        public void Add(T item) {
            if (items.Count >= Limit) throw new InvalidOperationException("the basket is full");
            items.Add(item);
            if (Changed != null) Changed();
        }

        public void Add(T item, int times) { while (times-- > 0) Add(item); }
    }

    public static class Till {
#if NEXT
        public static int Refund(int cents) { return Fee(-cents, "refund".Length); }
        static int Fee(int cents, int days) { return cents / 50 + days * 3; }
#else
        static int Charge(int cents, int days) { return cents / 50 + days * 3; }
#endif
        [DllImport("till", EntryPoint = "till_checksum")] public static extern int Checksum(int value);
        [DllImport("till")] static extern void till_missing();
        [DllImport("../other/user32.dll", CharSet = CharSet.Unicode, SetLastError = true)] static extern int MessageBox(string text);

        public static int Shipping(Options options) {
#if NEXT
            return options == (Options.Gift | Options.Insured) ? 950 : Checksum(4);
#else
            return options == (Options.Gift | Options.Insured) ? 900 : Checksum(4);
#endif
        }

        public static int Dearest(List<int> prices) { return prices.Find(p => p > 100); }
    }
}

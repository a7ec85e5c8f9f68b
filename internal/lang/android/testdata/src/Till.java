package shop;

public class Till {
    static final String SERVER = "https://till.invalid/v2";

    static { System.loadLibrary("till"); }

    interface Check { boolean accepts(String key); }

    static class Strict implements Check {
        @Deprecated public boolean accepts(String key) { return verify_key(key.length()) == 1; }
    }

    static native int verify_key(int length);
    native long total(int[] prices);
    native long total(String list);
    native int discount(int cents);
    native void unbound();

    int unlock(Check check, String key) {
        if (!check.accepts(key)) throw new SecurityException("licence key was refused");
        return R.string.welcome;
    }

    int unlock(int code) { return discount(code); }
}

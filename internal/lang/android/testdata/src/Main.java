package shop;

public class Main {
    int start(String key) { return new Till().unlock(new Till.Strict(), key); }

    native int discount(int cents);
}

#include <cstdio>

struct Account {
  long balance = 10, fees = 0;
  [[gnu::noinline]] long deposit(long n) { return balance += n; }
  virtual long withdraw(long n) { fees++; return balance -= n; }
};

extern "C" long subject(int n) {
  static long (Account::*volatile actions[])(long) = {&Account::deposit, &Account::withdraw};
  long Account::*shown = n > 3 ? &Account::fees : &Account::balance;
  Account account;
  for (int i = 0; i <= n; i++) (account.*actions[i % 2])(i + 5);
  return account.*shown;
}

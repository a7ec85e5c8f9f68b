#include <cstdio>
#include <deque>
#include <list>
#include <queue>

extern "C" long subject(int n) {
  std::deque<int> waiting;
  std::list<int> done;
  std::priority_queue<int> urgent;
  for (int i = 0; i < 300; i++) i % 3 ? waiting.push_back(i + n) : waiting.push_front(i * n % 50);
  while (waiting.size() > 280) {
    urgent.push(waiting.front());
    waiting.pop_front();
  }
  for (; !urgent.empty(); urgent.pop()) done.push_back(urgent.top());
  done.unique();
  done.reverse();
  return done.front() * 10000 + done.back() * 100 + done.size();
}

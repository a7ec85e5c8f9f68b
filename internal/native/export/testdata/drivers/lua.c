#include <stdio.h>

void *luaL_newstate(void);
void luaL_openlibs(void *), lua_close(void *);
int luaL_loadstring(void *, const char *), lua_pcallk(void *, int, int, int, long, void *);
const char *lua_tolstring(void *, int, size_t *);

static const char *const scripts[] = {
    "local function f(n) return n < 2 and n or f(n - 1) + f(n - 2) end return f(20) .. ' ' .. 7 // 2 .. ' ' .. 2 ^ 0.5",
    "local t = {} for w in ('the quick brown fox'):gmatch('%a+') do t[#t + 1] = w:upper() end table.sort(t) return table.concat(t, ',')",
    "local co = coroutine.wrap(function() for i = 1, 3 do coroutine.yield(i * i) end end) return co() + co() + co()",
    "local t = setmetatable({}, {__index = function(_, k) return k * 2 end}) for i = 1, 5000 do t[i] = {i} end collectgarbage() return t[6000]",
    "return string.format('%5.2f %q %x', math.pi, 'a\\n', 255) .. select(2, pcall(error, 'caught')) .. #string.pack('i4z', 1, 'x')",
    "return nil + 1",
    "return (",
};

int main(void) {
  void *state = luaL_newstate();
  luaL_openlibs(state);
  for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
    int status = luaL_loadstring(state, scripts[i]);
    if (!status) status = lua_pcallk(state, 0, 1, 0, 0, NULL);
    printf("%d %s\n", status, lua_tolstring(state, -1, NULL));
  }
  lua_close(state);
}

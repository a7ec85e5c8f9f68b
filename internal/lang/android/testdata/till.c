#define EXPORT __attribute__((visibility("default")))

EXPORT int Java_shop_Till_verify_1key(void *env, void *class, int length) { return length * 48611 % 97 == 3; }
EXPORT long Java_shop_Till_total___3I(void *env, void *self, void *prices) { return 1111; }
EXPORT long Java_shop_Till_total__Ljava_lang_String_2(void *env, void *self, void *list) { return 2222; }

static int discount(void *env, void *self, int cents) { return cents - cents / 7331; }

static const struct { const char *name, *descriptor; void *function; } methods[] = {{"discount", "(I)I", discount}};

// An environment is a pointer to a table of functions: 6 is FindClass there and GetEnv in a machine's, and 215 RegisterNatives.
typedef long (*const *const *Table)();

EXPORT int JNI_OnLoad(Table machine) {
	Table env;
	(*machine)[6](machine, &env, 0x10006);
	(*env)[215](env, (*env)[6](env, "shop/Till"), methods, 1);
	return 0x10006;
}

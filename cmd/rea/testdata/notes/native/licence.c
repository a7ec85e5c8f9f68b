/* The part of Node-API that this add-on uses. One export is in a table and one is made by a call. */
typedef void *env, *value, *info;
typedef value (*callback)(env, info);
typedef struct { const char *name; value key; callback method, getter, setter; value constant; int attributes; void *data; } descriptor;
int napi_get_cb_info(env, info, unsigned long *, value *, value *, void **);
int napi_get_value_string_utf8(env, value, char *, unsigned long, unsigned long *);
int napi_get_boolean(env, int, value *);
int napi_create_int32(env, int, value *);
int napi_create_function(env, const char *, unsigned long, callback, void *, value *);
int napi_set_named_property(env, value, const char *, value);
int napi_define_properties(env, value, unsigned long, const descriptor *);

static value check(env e, info call) {
	unsigned long count = 1, length;
	value key, result;
	char text[32];
	unsigned sum = 0;
	napi_get_cb_info(e, call, &count, &key, 0, 0);
	napi_get_value_string_utf8(e, key, text, sizeof text, &length);
	for (unsigned long i = 0; i < length; i++) sum = sum * 33 + text[i];
	napi_get_boolean(e, sum == 0x5eed1234, &result);
	return result;
}

static value seats(env e, info call) {
	value result;
	napi_create_int32(e, 25, &result);
	return result;
}

static const descriptor table[] = {{"verifyKey", 0, check}};

value napi_register_module_v1(env e, value exports) {
	value function;
	napi_define_properties(e, exports, 1, table);
	napi_create_function(e, "seatCount", -1, seats, 0, &function);
	napi_set_named_property(e, exports, "seatCount", function);
	return exports;
}

.assembly extern mscorlib
{
  .ver 4:0:0:0
  .publickeytoken = (B7 7A 5C 56 19 34 E0 89 )
}
.assembly 'Shop'
{
  .custom instance void class [mscorlib]System.Runtime.CompilerServices.RuntimeCompatibilityAttribute::'.ctor'() =  (
		01 00 01 00 54 02 16 57 72 61 70 4E 6F 6E 45 78
		63 65 70 74 69 6F 6E 54 68 72 6F 77 73 01       )
  .hash algorithm 0x00008004
  .ver  2:1:0:0
}
.module Shop.dll
.module extern 'till'
.module extern '../other/user32.dll'
.namespace Shop
{
  .class public auto ansi sealed Options
  	extends [mscorlib]System.Enum
  {
    .custom instance void class [mscorlib]System.FlagsAttribute::'.ctor'() =  (01 00 00 00 )
    .field  public specialname rtspecialname  int32 value__
    .field public static literal  valuetype Shop.Options None = int32(0x00000000)
    .field public static literal  valuetype Shop.Options Gift = int32(0x00000001)
    .field public static literal  valuetype Shop.Options Express = int32(0x00000002)
    .field public static literal  valuetype Shop.Options Insured = int32(0x00000004)
  }
}
.namespace Shop
{
  .class public auto ansi beforefieldinit Basket`1<T>
  	extends [mscorlib]System.Object
  {
    .custom instance void class [mscorlib]System.ObsoleteAttribute::'.ctor'(string, bool) =  (
		01 00 10 75 73 65 20 74 68 65 20 77 65 62 20 73
		68 6F 70 00 00 00                               )
    .field public static literal  int32 Limit = int32(0x0000000c)
    .field  private initonly  class [mscorlib]System.Collections.Generic.List`1<!0> items
    .field  private  class [mscorlib]System.Action Changed
    .custom instance void class [mscorlib]System.Runtime.CompilerServices.CompilerGeneratedAttribute::'.ctor'() =  (01 00 00 00 )
    .custom instance void class [mscorlib]System.Diagnostics.DebuggerBrowsableAttribute::'.ctor'(valuetype [mscorlib]System.Diagnostics.DebuggerBrowsableState) =  (01 00 00 00 00 00 00 00 )
    .method public hidebysig specialname rtspecialname
           instance default void '.ctor' ()  cil managed
    {
	.maxstack 8
	IL_0000:  ldarg.0
	IL_0001:  newobj instance void class [mscorlib]System.Collections.Generic.List`1<!T>::'.ctor'()
	IL_0006:  stfld class [mscorlib]System.Collections.Generic.List`1<!0> class Shop.Basket`1<!0>::items
	IL_000b:  ldarg.0
	IL_000c:  call instance void object::'.ctor'()
	IL_0011:  ret
    }
    .method public hidebysig specialname
           instance default void add_Changed (class [mscorlib]System.Action 'value')  cil managed
    {
	.maxstack 3
	.locals init (
		class [mscorlib]System.Action	V_0,
		class [mscorlib]System.Action	V_1)
	IL_0000:  ldarg.0
	IL_0001:  ldfld class [mscorlib]System.Action class Shop.Basket`1<!0>::Changed
	IL_0006:  stloc.0
	IL_0007:  ldloc.0
	IL_0008:  stloc.1
	IL_0009:  ldarg.0
	IL_000a:  ldflda class [mscorlib]System.Action class Shop.Basket`1<!0>::Changed
	IL_000f:  ldloc.1
	IL_0010:  ldarg.1
	IL_0011:  call class [mscorlib]System.Delegate class [mscorlib]System.Delegate::Combine(class [mscorlib]System.Delegate, class [mscorlib]System.Delegate)
	IL_0016:  castclass [mscorlib]System.Action
	IL_001b:  ldloc.0
	IL_001c:  call !!0 class [mscorlib]System.Threading.Interlocked::CompareExchange<class [mscorlib]System.Action> ([out] !!0&, !!0, !!0)
	IL_0021:  stloc.0
	IL_0022:  ldloc.0
	IL_0023:  ldloc.1
	IL_0024:  bne.un IL_0007
	IL_0029:  ret
    }
    .method public hidebysig specialname
           instance default void remove_Changed (class [mscorlib]System.Action 'value')  cil managed
    {
	.maxstack 3
	.locals init (
		class [mscorlib]System.Action	V_0,
		class [mscorlib]System.Action	V_1)
	IL_0000:  ldarg.0
	IL_0001:  ldfld class [mscorlib]System.Action class Shop.Basket`1<!0>::Changed
	IL_0006:  stloc.0
	IL_0007:  ldloc.0
	IL_0008:  stloc.1
	IL_0009:  ldarg.0
	IL_000a:  ldflda class [mscorlib]System.Action class Shop.Basket`1<!0>::Changed
	IL_000f:  ldloc.1
	IL_0010:  ldarg.1
	IL_0011:  call class [mscorlib]System.Delegate class [mscorlib]System.Delegate::Remove(class [mscorlib]System.Delegate, class [mscorlib]System.Delegate)
	IL_0016:  castclass [mscorlib]System.Action
	IL_001b:  ldloc.0
	IL_001c:  call !!0 class [mscorlib]System.Threading.Interlocked::CompareExchange<class [mscorlib]System.Action> ([out] !!0&, !!0, !!0)
	IL_0021:  stloc.0
	IL_0022:  ldloc.0
	IL_0023:  ldloc.1
	IL_0024:  bne.un IL_0007
	IL_0029:  ret
    }
    .method public hidebysig specialname
           instance default int32 get_Count ()  cil managed
    {
	.maxstack 8
	IL_0000:  ldarg.0
	IL_0001:  ldfld class [mscorlib]System.Collections.Generic.List`1<!0> class Shop.Basket`1<!0>::items
	IL_0006:  callvirt instance int32 class [mscorlib]System.Collections.Generic.List`1<!T>::get_Count()
	IL_000b:  ret
    }
    .method public hidebysig
           instance default void Add (!T item)  cil managed
    {
	.maxstack 2
	IL_0000:  ldarg.0
	IL_0001:  ldfld class [mscorlib]System.Collections.Generic.List`1<!0> class Shop.Basket`1<!0>::items
	IL_0006:  callvirt instance int32 class [mscorlib]System.Collections.Generic.List`1<!T>::get_Count()
	IL_000b:  ldc.i4.s 0x0c
	IL_000d:  blt IL_001d
	IL_0012:  ldstr "the basket is full"
	IL_0017:  newobj instance void class [mscorlib]System.InvalidOperationException::'.ctor'(string)
	IL_001c:  throw
	IL_001d:  ldarg.0
	IL_001e:  ldfld class [mscorlib]System.Collections.Generic.List`1<!0> class Shop.Basket`1<!0>::items
	IL_0023:  ldarg.1
	IL_0024:  callvirt instance void class [mscorlib]System.Collections.Generic.List`1<!T>::Add(!0)
	IL_0029:  ldarg.0
	IL_002a:  ldfld class [mscorlib]System.Action class Shop.Basket`1<!0>::Changed
	IL_002f:  brfalse IL_003f
	IL_0034:  ldarg.0
	IL_0035:  ldfld class [mscorlib]System.Action class Shop.Basket`1<!0>::Changed
	IL_003a:  callvirt instance void class [mscorlib]System.Action::Invoke()
	IL_003f:  ret
    }
    .method public hidebysig
           instance default void Add (!T item, int32 times)  cil managed
    {
	.maxstack 8
	IL_0000:  br IL_000c
	IL_0005:  ldarg.0
	IL_0006:  ldarg.1
	IL_0007:  call instance void class Shop.Basket`1<!T>::Add(!0)
	IL_000c:  ldarg.2
	IL_000d:  dup
	IL_000e:  ldc.i4.1
	IL_000f:  sub
	IL_0010:  starg.s 2
	IL_0012:  ldc.i4.0
	IL_0013:  bgt IL_0005
	IL_0018:  ret
    }
	.property instance int32 Count ()
	{
		.get instance default int32 Shop.Basket`1::get_Count ()
	}
	.event [mscorlib]System.Action Changed
	{
		.addon instance default void Shop.Basket`1::add_Changed (class [mscorlib]System.Action 'value')
		.removeon instance default void Shop.Basket`1::remove_Changed (class [mscorlib]System.Action 'value')
	}
  .class nested public auto ansi beforefieldinit Receipt`1<T,U>
  	extends [mscorlib]System.Object
  {
    .field  public  class [mscorlib]System.Collections.Generic.Dictionary`2<!0,!1> Lines
    .method public hidebysig specialname rtspecialname
           instance default void '.ctor' ()  cil managed
    {
	.maxstack 8
	IL_0000:  ldarg.0
	IL_0001:  call instance void object::'.ctor'()
	IL_0006:  ret
    }
  }
  }
}
.namespace Shop
{
  .class public auto ansi abstract sealed beforefieldinit Till
  	extends [mscorlib]System.Object
  {
    .field  private static  class [mscorlib]System.Predicate`1<int32> '<>f__am$cache0'
    .custom instance void class [mscorlib]System.Runtime.CompilerServices.CompilerGeneratedAttribute::'.ctor'() =  (01 00 00 00 )
    .method private static hidebysig
           default int32 Charge (int32 cents, int32 days)  cil managed
    {
	.maxstack 8
	IL_0000:  ldarg.0
	IL_0001:  ldc.i4.s 0x32
	IL_0003:  div
	IL_0004:  ldarg.1
	IL_0005:  ldc.i4.3
	IL_0006:  mul
	IL_0007:  add
	IL_0008:  ret
    }
    .method public static hidebysig pinvokeimpl ("till" as "till_checksum" winapi )
           default int32 Checksum (int32 'value')  cil managed preservesig
    {
    }
    .method private static hidebysig pinvokeimpl ("till" as "till_missing" winapi )
           default void till_missing ()  cil managed preservesig
    {
    }
    .method private static hidebysig pinvokeimpl ("../other/user32.dll" as "MessageBox" unicode winapi lasterr )
           default int32 MessageBox (string text)  cil managed preservesig
    {
    }
    .method public static hidebysig
           default int32 Shipping (valuetype Shop.Options options)  cil managed
    {
	.maxstack 8
	IL_0000:  ldarg.0
	IL_0001:  ldc.i4.5
	IL_0002:  bne.un IL_0011
	IL_0007:  ldc.i4 900
	IL_000c:  br IL_0017
	IL_0011:  ldc.i4.4
	IL_0012:  call int32 class Shop.Till::Checksum(int32)
	IL_0017:  ret
    }
    .method public static hidebysig
           default int32 Dearest (class [mscorlib]System.Collections.Generic.List`1<int32> prices)  cil managed
    {
	.maxstack 8
	IL_0000:  ldarg.0
	IL_0001:  ldsfld class [mscorlib]System.Predicate`1<int32> Shop.Till::'<>f__am$cache0'
	IL_0006:  brtrue.s IL_0019
	IL_0008:  ldnull
	IL_0009:  ldftn bool class Shop.Till::'<Dearest>m__0'(int32)
	IL_000f:  newobj instance void class [mscorlib]System.Predicate`1<int32>::'.ctor'(object, native int)
	IL_0014:  stsfld class [mscorlib]System.Predicate`1<int32> Shop.Till::'<>f__am$cache0'
	IL_0019:  ldsfld class [mscorlib]System.Predicate`1<int32> Shop.Till::'<>f__am$cache0'
	IL_001e:  callvirt instance !0 class [mscorlib]System.Collections.Generic.List`1<int32>::Find(class [mscorlib]System.Predicate`1<!0>)
	IL_0023:  ret
    }
    .method private static hidebysig
           default bool '<Dearest>m__0' (int32 p)  cil managed
    {
        .custom instance void class [mscorlib]System.Runtime.CompilerServices.CompilerGeneratedAttribute::'.ctor'() =  (01 00 00 00 )
	.maxstack 8
	IL_0000:  ldarg.0
	IL_0001:  ldc.i4.s 0x64
	IL_0003:  cgt
	IL_0005:  ret
    }
  }
}

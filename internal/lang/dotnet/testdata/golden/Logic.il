.assembly extern mscorlib
{
  .ver 4:0:0:0
  .publickeytoken = (B7 7A 5C 56 19 34 E0 89 )
}
.assembly extern System
{
  .ver 4:0:0:0
  .publickeytoken = (B7 7A 5C 56 19 34 E0 89 )
}
.assembly 'Logic'
{
  .custom instance void class [mscorlib]System.Runtime.CompilerServices.RuntimeCompatibilityAttribute::'.ctor'() =  (
		01 00 01 00 54 02 16 57 72 61 70 4E 6F 6E 45 78
		63 65 70 74 69 6F 6E 54 68 72 6F 77 73 01       )
  .hash algorithm 0x00008004
  .ver  0:0:0:0
}
.module Logic.dll
  .class private auto ansi sealed Colour
  	extends [mscorlib]System.Enum
  {
    .field  public specialname rtspecialname  int32 value__
    .field public static literal  valuetype Colour Red = int32(0x00000000)
    .field public static literal  valuetype Colour Green = int32(0x00000001)
    .field public static literal  valuetype Colour Blue = int32(0x00000007)
  }
  .class private auto ansi beforefieldinit Note
  	extends [mscorlib]System.Object
  	implements [mscorlib]System.IDisposable  {
    .field  public static  class [mscorlib]System.Text.StringBuilder Log
    .field  public  int32 Count
    .field  private  int32 '<Size>k__BackingField'
    .custom instance void class [mscorlib]System.Runtime.CompilerServices.CompilerGeneratedAttribute::'.ctor'() =  (01 00 00 00 )
    .custom instance void class [mscorlib]System.Diagnostics.DebuggerBrowsableAttribute::'.ctor'(valuetype [mscorlib]System.Diagnostics.DebuggerBrowsableState) =  (01 00 00 00 00 00 00 00 )
    .method public hidebysig specialname rtspecialname
           instance default void '.ctor' ()  cil managed
    {
	.maxstack 8
	IL_0000:  ldarg.0
	IL_0001:  call instance void object::'.ctor'()
	IL_0006:  ret
    }
    .method public hidebysig specialname
           instance default int32 get_Size ()  cil managed
    {
        .custom instance void class [mscorlib]System.Runtime.CompilerServices.CompilerGeneratedAttribute::'.ctor'() =  (01 00 00 00 )
	.maxstack 8
	IL_0000:  ldarg.0
	IL_0001:  ldfld int32 Note::'<Size>k__BackingField'
	IL_0006:  ret
    }
    .method public hidebysig specialname
           instance default void set_Size (int32 'value')  cil managed
    {
        .custom instance void class [mscorlib]System.Runtime.CompilerServices.CompilerGeneratedAttribute::'.ctor'() =  (01 00 00 00 )
	.maxstack 8
	IL_0000:  ldarg.0
	IL_0001:  ldarg.1
	IL_0002:  stfld int32 Note::'<Size>k__BackingField'
	IL_0007:  ret
    }
    .method public static hidebysig
           default int32 Say (int32 n)  cil managed
    {
	.maxstack 8
	IL_0000:  ldsfld class [mscorlib]System.Text.StringBuilder Note::Log
	IL_0005:  ldarg.0
	IL_0006:  callvirt instance class [mscorlib]System.Text.StringBuilder class [mscorlib]System.Text.StringBuilder::Append(int32)
	IL_000b:  ldc.i4.s 0x20
	IL_000d:  callvirt instance class [mscorlib]System.Text.StringBuilder class [mscorlib]System.Text.StringBuilder::Append(char)
	IL_0012:  pop
	IL_0013:  ldarg.0
	IL_0014:  ret
    }
    .method public final virtual hidebysig newslot
           instance default void Dispose ()  cil managed
    {
	.maxstack 8
	IL_0000:  ldc.i4.m1
	IL_0001:  call int32 class Note::Say(int32)
	IL_0006:  pop
	IL_0007:  ret
    }
    .method private static hidebysig
           default void Main ()  cil managed
    {
	.maxstack 7
	.locals init (
		class [mscorlib]System.Reflection.MethodInfo	V_0,
		valuetype [System]System.Collections.Generic.SortedDictionary`2/ValueCollection/Enumerator<string, class [mscorlib]System.Reflection.MethodInfo>	V_1,
		int32	V_2,
		int32	V_3,
		class [mscorlib]System.Exception	V_4)
	IL_0000:  call class [mscorlib]System.Collections.Generic.Dictionary`2<string,class [mscorlib]System.Reflection.MethodInfo> class Note::Methods()
	IL_0005:  newobj instance void class [System]System.Collections.Generic.SortedDictionary`2<string, class [mscorlib]System.Reflection.MethodInfo>::'.ctor'(class [mscorlib]System.Collections.Generic.IDictionary`2<!0,!1>)
	IL_000a:  call instance class [System]System.Collections.Generic.SortedDictionary`2/ValueCollection<!0,!1> class [System]System.Collections.Generic.SortedDictionary`2<string, class [mscorlib]System.Reflection.MethodInfo>::get_Values()
	IL_000f:  callvirt instance valuetype [System]System.Collections.Generic.SortedDictionary`2/ValueCollection/Enumerator<!0,!1> class [System]System.Collections.Generic.SortedDictionary`2/ValueCollection<string, class [mscorlib]System.Reflection.MethodInfo>::GetEnumerator()
	IL_0014:  stloc.1
	.try {
	  IL_0015:  br IL_00f1
	  IL_001a:  ldloca.s 1
	  IL_001c:  call instance !1 valuetype [System]System.Collections.Generic.SortedDictionary`2/ValueCollection/Enumerator<string, class [mscorlib]System.Reflection.MethodInfo>::get_Current()
	  IL_0021:  stloc.0
	  IL_0022:  ldc.i4.s 0xfffffffd
	  IL_0024:  stloc.2
	  IL_0025:  br IL_00e9
	  IL_002a:  ldc.i4.s 0xfffffffe
	  IL_002c:  stloc.3
	  IL_002d:  br IL_00de
	  .try {
	    IL_0032:  ldsfld class [mscorlib]System.Text.StringBuilder Note::Log
	    IL_0037:  ldloc.0
	    IL_0038:  ldnull
	    IL_0039:  ldc.i4.2
	    IL_003a:  newarr [mscorlib]System.Object
	    IL_003f:  dup
	    IL_0040:  ldc.i4.0
	    IL_0041:  ldloc.2
	    IL_0042:  box [mscorlib]System.Int32
	    IL_0047:  stelem.ref
	    IL_0048:  dup
	    IL_0049:  ldc.i4.1
	    IL_004a:  ldloc.3
	    IL_004b:  box [mscorlib]System.Int32
	    IL_0050:  stelem.ref
	    IL_0051:  callvirt instance object class [mscorlib]System.Reflection.MethodBase::Invoke(object, object[])
	    IL_0056:  callvirt instance class [mscorlib]System.Text.StringBuilder class [mscorlib]System.Text.StringBuilder::Append(object)
	    IL_005b:  pop
	    IL_005c:  leave IL_0084
	  }
	  catch class [mscorlib]System.Exception {
	    IL_0061:  stloc.s 4
	    IL_0063:  ldsfld class [mscorlib]System.Text.StringBuilder Note::Log
	    IL_0068:  ldloc.s 4
	    IL_006a:  callvirt instance class [mscorlib]System.Exception class [mscorlib]System.Exception::get_InnerException()
	    IL_006f:  callvirt instance class [mscorlib]System.Type class [mscorlib]System.Exception::GetType()
	    IL_0074:  callvirt instance string class [mscorlib]System.Reflection.MemberInfo::get_Name()
	    IL_0079:  callvirt instance class [mscorlib]System.Text.StringBuilder class [mscorlib]System.Text.StringBuilder::Append(string)
	    IL_007e:  pop
	    IL_007f:  leave IL_0084
	  }
	  IL_0084:  ldc.i4.7
	  IL_0085:  newarr [mscorlib]System.Object
	  IL_008a:  dup
	  IL_008b:  ldc.i4.0
	  IL_008c:  ldloc.0
	  IL_008d:  callvirt instance string class [mscorlib]System.Reflection.MemberInfo::get_Name()
	  IL_0092:  stelem.ref
	  IL_0093:  dup
	  IL_0094:  ldc.i4.1
	  IL_0095:  ldstr " "
	  IL_009a:  stelem.ref
	  IL_009b:  dup
	  IL_009c:  ldc.i4.2
	  IL_009d:  ldloc.2
	  IL_009e:  box [mscorlib]System.Int32
	  IL_00a3:  stelem.ref
	  IL_00a4:  dup
	  IL_00a5:  ldc.i4.3
	  IL_00a6:  ldstr " "
	  IL_00ab:  stelem.ref
	  IL_00ac:  dup
	  IL_00ad:  ldc.i4.4
	  IL_00ae:  ldloc.3
	  IL_00af:  box [mscorlib]System.Int32
	  IL_00b4:  stelem.ref
	  IL_00b5:  dup
	  IL_00b6:  ldc.i4.5
	  IL_00b7:  ldstr ": "
	  IL_00bc:  stelem.ref
	  IL_00bd:  dup
	  IL_00be:  ldc.i4.6
	  IL_00bf:  ldsfld class [mscorlib]System.Text.StringBuilder Note::Log
	  IL_00c4:  stelem.ref
	  IL_00c5:  call string string::Concat(object[])
	  IL_00ca:  call void class [mscorlib]System.Console::WriteLine(string)
	  IL_00cf:  ldsfld class [mscorlib]System.Text.StringBuilder Note::Log
	  IL_00d4:  callvirt instance class [mscorlib]System.Text.StringBuilder class [mscorlib]System.Text.StringBuilder::Clear()
	  IL_00d9:  pop
	  IL_00da:  ldloc.3
	  IL_00db:  ldc.i4.1
	  IL_00dc:  add
	  IL_00dd:  stloc.3
	  IL_00de:  ldloc.3
	  IL_00df:  ldc.i4.5
	  IL_00e0:  blt IL_0032
	  IL_00e5:  ldloc.2
	  IL_00e6:  ldc.i4.1
	  IL_00e7:  add
	  IL_00e8:  stloc.2
	  IL_00e9:  ldloc.2
	  IL_00ea:  ldc.i4.s 0x0c
	  IL_00ec:  blt IL_002a
	  IL_00f1:  ldloca.s 1
	  IL_00f3:  call instance bool valuetype [System]System.Collections.Generic.SortedDictionary`2/ValueCollection/Enumerator<string, class [mscorlib]System.Reflection.MethodInfo>::MoveNext()
	  IL_00f8:  brtrue IL_001a
	  IL_00fd:  leave IL_0110
	}
	finally  {
	  IL_0102:  ldloca.s 1
	  IL_0104:  constrained. valuetype [System]System.Collections.Generic.SortedDictionary`2/ValueCollection/Enumerator<string,class [mscorlib]System.Reflection.MethodInfo>
	  IL_010a:  callvirt instance void class [mscorlib]System.IDisposable::Dispose()
	  IL_010f:  endfinally
	}
	IL_0110:  ret
    }
    .method private static hidebysig
           default class [mscorlib]System.Collections.Generic.Dictionary`2<string, class [mscorlib]System.Reflection.MethodInfo> Methods ()  cil managed
    {
	.maxstack 3
	.locals init (
		class [mscorlib]System.Collections.Generic.Dictionary`2<string, class [mscorlib]System.Reflection.MethodInfo>	V_0,
		class [mscorlib]System.Reflection.MethodInfo	V_1,
		class [mscorlib]System.Reflection.MethodInfo[]	V_2,
		int32	V_3)
	IL_0000:  newobj instance void class [mscorlib]System.Collections.Generic.Dictionary`2<string, class [mscorlib]System.Reflection.MethodInfo>::'.ctor'()
	IL_0005:  stloc.0
	IL_0006:  ldtoken Logic
	IL_000b:  call class [mscorlib]System.Type class [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
	IL_0010:  callvirt instance class [mscorlib]System.Reflection.MethodInfo[] class [mscorlib]System.Type::GetMethods()
	IL_0015:  stloc.2
	IL_0016:  ldc.i4.0
	IL_0017:  stloc.3
	IL_0018:  br IL_003d
	IL_001d:  ldloc.2
	IL_001e:  ldloc.3
	IL_001f:  ldelem.ref
	IL_0020:  stloc.1
	IL_0021:  ldloc.1
	IL_0022:  callvirt instance bool class [mscorlib]System.Reflection.MethodBase::get_IsStatic()
	IL_0027:  brfalse IL_0039
	IL_002c:  ldloc.0
	IL_002d:  ldloc.1
	IL_002e:  callvirt instance string class [mscorlib]System.Reflection.MemberInfo::get_Name()
	IL_0033:  ldloc.1
	IL_0034:  callvirt instance void class [mscorlib]System.Collections.Generic.Dictionary`2<string, class [mscorlib]System.Reflection.MethodInfo>::set_Item(!0, !1)
	IL_0039:  ldloc.3
	IL_003a:  ldc.i4.1
	IL_003b:  add
	IL_003c:  stloc.3
	IL_003d:  ldloc.3
	IL_003e:  ldloc.2
	IL_003f:  ldlen
	IL_0040:  conv.i4
	IL_0041:  blt IL_001d
	IL_0046:  ldloc.0
	IL_0047:  ret
    }
    .method private static hidebysig specialname rtspecialname
           default void '.cctor' ()  cil managed
    {
	.maxstack 8
	IL_0000:  newobj instance void class [mscorlib]System.Text.StringBuilder::'.ctor'()
	IL_0005:  stsfld class [mscorlib]System.Text.StringBuilder Note::Log
	IL_000a:  ret
    }
	.property instance int32 Size ()
	{
		.get instance default int32 Note::get_Size ()
		.set instance default void Note::set_Size (int32 'value')
	}
  }
  .class private auto ansi abstract sealed beforefieldinit Logic
  	extends [mscorlib]System.Object
  {
    .method public static hidebysig
           default int32 Order (int32 a, int32 b)  cil managed
    {
	.maxstack 6
	.locals init (
		int32[]	V_0,
		int32	V_1,
		int32	V_2)
	IL_0000:  ldc.i4.4
	IL_0001:  newarr [mscorlib]System.Int32
	IL_0006:  dup
	IL_0007:  ldc.i4.0
	IL_0008:  ldarg.0
	IL_0009:  call int32 class Note::Say(int32)
	IL_000e:  stelem.i4
	IL_000f:  dup
	IL_0010:  ldc.i4.1
	IL_0011:  ldarg.1
	IL_0012:  call int32 class Note::Say(int32)
	IL_0017:  stelem.i4
	IL_0018:  dup
	IL_0019:  ldc.i4.2
	IL_001a:  ldc.i4.5
	IL_001b:  stelem.i4
	IL_001c:  stloc.0
	IL_001d:  ldc.i4.0
	IL_001e:  stloc.1
	IL_001f:  ldloc.0
	IL_0020:  ldloc.1
	IL_0021:  dup
	IL_0022:  ldc.i4.1
	IL_0023:  add
	IL_0024:  stloc.1
	IL_0025:  ldelema [mscorlib]System.Int32
	IL_002a:  dup
	IL_002b:  ldind.i4
	IL_002c:  ldloc.0
	IL_002d:  ldloc.1
	IL_002e:  dup
	IL_002f:  ldc.i4.1
	IL_0030:  add
	IL_0031:  stloc.1
	IL_0032:  ldelem.i4
	IL_0033:  ldarg.0
	IL_0034:  ldarg.1
	IL_0035:  ble IL_0045
	IL_003a:  ldc.i4.1
	IL_003b:  call int32 class Note::Say(int32)
	IL_0040:  br IL_004b
	IL_0045:  ldc.i4.2
	IL_0046:  call int32 class Note::Say(int32)
	IL_004b:  mul
	IL_004c:  add
	IL_004d:  stind.i4
	IL_004e:  ldloc.0
	IL_004f:  ldc.i4.3
	IL_0050:  call int32 class Note::Say(int32)
	IL_0055:  ldelema [mscorlib]System.Int32
	IL_005a:  dup
	IL_005b:  ldind.i4
	IL_005c:  ldc.i4.1
	IL_005d:  sub
	IL_005e:  stind.i4
	IL_005f:  ldarg.0
	IL_0060:  stloc.2
	IL_0061:  ldarg.1
	IL_0062:  ldarg.0
	IL_0063:  dup
	IL_0064:  ldc.i4.1
	IL_0065:  add
	IL_0066:  starg.s 0
	IL_0068:  add
	IL_0069:  ldloc.2
	IL_006a:  ldc.i4.2
	IL_006b:  mul
	IL_006c:  dup
	IL_006d:  starg.s 1
	IL_006f:  sub
	IL_0070:  starg.s 0
	IL_0072:  ldloc.0
	IL_0073:  ldc.i4.0
	IL_0074:  ldelem.i4
	IL_0075:  ldloc.0
	IL_0076:  ldc.i4.3
	IL_0077:  ldelem.i4
	IL_0078:  sub
	IL_0079:  ldloc.1
	IL_007a:  add
	IL_007b:  ldarg.0
	IL_007c:  ldarg.1
	IL_007d:  mul
	IL_007e:  add
	IL_007f:  ldarg.1
	IL_0080:  ldc.i4.1
	IL_0081:  add
	IL_0082:  dup
	IL_0083:  starg.s 1
	IL_0085:  add
	IL_0086:  ret
    }
    .method public static hidebysig
           default bool Logical (int32 a, int32 b)  cil managed
    {
	.maxstack 3
	.locals init (
		bool	V_0)
	IL_0000:  ldarg.0
	IL_0001:  ldc.i4.1
	IL_0002:  and
	IL_0003:  ldc.i4.0
	IL_0004:  ceq
	IL_0006:  ldc.i4.0
	IL_0007:  ceq
	IL_0009:  ldarg.1
	IL_000a:  ldc.i4.0
	IL_000b:  cgt
	IL_000d:  xor
	IL_000e:  stloc.0
	IL_000f:  ldarg.0
	IL_0010:  call int32 class Note::Say(int32)
	IL_0015:  ldc.i4.2
	IL_0016:  bgt IL_002d
	IL_001b:  ldarg.1
	IL_001c:  call int32 class Note::Say(int32)
	IL_0021:  ldc.i4.0
	IL_0022:  bge IL_003b
	IL_0027:  ldloc.0
	IL_0028:  brfalse IL_003b
	IL_002d:  ldarg.0
	IL_002e:  ldc.i4.5
	IL_002f:  beq IL_003b
	IL_0034:  ldarg.1
	IL_0035:  ldc.i4.3
	IL_0036:  bne.un IL_0042
	IL_003b:  ldarg.0
	IL_003c:  ldc.i4.s 0xfffffffe
	IL_003e:  ceq
	IL_0040:  br.s IL_0043
	IL_0042:  ldc.i4.1
	IL_0043:  ret
    }
    .method public static hidebysig
           default int32 Floats (int32 a, int32 b)  cil managed
    {
	.maxstack 3
	.locals init (
		float64	V_0,
		float64	V_1,
		int32	V_2)
	IL_0000:  ldarg.0
	IL_0001:  conv.r8
	IL_0002:  ldarg.1
	IL_0003:  conv.r8
	IL_0004:  div
	IL_0005:  stloc.0
	IL_0006:  ldarg.1
	IL_0007:  conv.r4
	IL_0008:  ldc.r4 0.5
	IL_000d:  mul
	IL_000e:  conv.r8
	IL_000f:  stloc.1
	IL_0010:  ldc.i4.0
	IL_0011:  stloc.2
	IL_0012:  ldloc.0
	IL_0013:  ldloc.1
	IL_0014:  bge.un IL_001d
	IL_0019:  ldloc.2
	IL_001a:  ldc.i4.1
	IL_001b:  or
	IL_001c:  stloc.2
	IL_001d:  ldloc.0
	IL_001e:  ldloc.1
	IL_001f:  bge IL_0028
	IL_0024:  ldloc.2
	IL_0025:  ldc.i4.2
	IL_0026:  or
	IL_0027:  stloc.2
	IL_0028:  ldloc.0
	IL_0029:  ldloc.1
	IL_002a:  beq IL_0033
	IL_002f:  ldloc.2
	IL_0030:  ldc.i4.4
	IL_0031:  or
	IL_0032:  stloc.2
	IL_0033:  ldloc.0
	IL_0034:  ldloc.1
	IL_0035:  bgt IL_0045
	IL_003a:  ldloc.0
	IL_003b:  ldloc.1
	IL_003c:  ble IL_0045
	IL_0041:  ldloc.2
	IL_0042:  ldc.i4.8
	IL_0043:  or
	IL_0044:  stloc.2
	IL_0045:  ldloc.2
	IL_0046:  ldloc.0
	IL_0047:  ldloc.1
	IL_0048:  blt.un IL_0054
	IL_004d:  ldc.i4.s 0x10
	IL_004f:  br IL_0055
	IL_0054:  ldc.i4.0
	IL_0055:  add
	IL_0056:  ret
    }
    .method public static hidebysig
           default int64 Unsigned (int32 a, int32 b)  cil managed
    {
	.maxstack 3
	.locals init (
		unsigned int32	V_0,
		int64	V_1)
	IL_0000:  ldarg.0
	IL_0001:  stloc.0
	IL_0002:  ldloc.0
	IL_0003:  ldc.i4.3
	IL_0004:  div.un
	IL_0005:  ldloc.0
	IL_0006:  ldc.i4.4
	IL_0007:  shr.un
	IL_0008:  add
	IL_0009:  conv.u8
	IL_000a:  ldloc.0
	IL_000b:  conv.u8
	IL_000c:  ldc.i4.7
	IL_000d:  conv.i8
	IL_000e:  rem.un
	IL_000f:  add
	IL_0010:  ldc.i4.s 0x09
	IL_0012:  conv.i8
	IL_0013:  ble.un IL_001e
	IL_0018:  ldarg.0
	IL_0019:  br IL_0021
	IL_001e:  ldloc.0
	IL_001f:  ldc.i4.2
	IL_0020:  shr
	IL_0021:  conv.i8
	IL_0022:  stloc.1
	IL_0023:  ldloc.0
	IL_0024:  ldc.i4.0
	IL_0025:  bge IL_0031
	IL_002a:  ldloc.1
	IL_002b:  ldloc.0
	IL_002c:  ldc.i4.2
	IL_002d:  div
	IL_002e:  conv.i8
	IL_002f:  add
	IL_0030:  stloc.1
	IL_0031:  ldarg.1
	IL_0032:  ldc.i4.3
	IL_0033:  bge.un IL_0040
	IL_0038:  ldloc.1
	IL_0039:  ldc.i4.3
	IL_003a:  shl
	IL_003b:  br IL_0053
	IL_0040:  ldloc.1
	IL_0041:  ldarg.0
	IL_0042:  conv.u1
	IL_0043:  conv.i8
	IL_0044:  add
	IL_0045:  ldarg.1
	IL_0046:  ldc.i4.s 0x64
	IL_0048:  mul
	IL_0049:  conv.i1
	IL_004a:  conv.i8
	IL_004b:  add
	IL_004c:  ldarg.0
	IL_004d:  ldc.i4.1
	IL_004e:  shr
	IL_004f:  ldc.i4.5
	IL_0050:  rem
	IL_0051:  conv.i8
	IL_0052:  sub
	IL_0053:  ret
    }
    .method public static hidebysig
           default string Switches (int32 a, int32 b)  cil managed
    {
	.maxstack 3
	.locals init (
		int32	V_0,
		valuetype Colour	V_1)
	IL_0000:  ldarg.0
	IL_0001:  ldc.i4.s 0x25
	IL_0003:  mul
	IL_0004:  stloc.0
	IL_0005:  ldloc.0
	IL_0006:  ldc.i4.s 0xffffff91
	IL_0008:  beq IL_0068
	IL_000d:  ldloc.0
	IL_000e:  brfalse IL_0046
	IL_0013:  ldloc.0
	IL_0014:  ldc.i4.s 0x25
	IL_0016:  beq IL_0046
	IL_001b:  ldloc.0
	IL_001c:  ldc.i4.s 0x4a
	IL_001e:  beq IL_004c
	IL_0023:  ldloc.0
	IL_0024:  ldc.i4.s 0x6f
	IL_0026:  beq IL_005e
	IL_002b:  ldloc.0
	IL_002c:  ldc.i4 370
	IL_0031:  beq IL_005e
	IL_0036:  ldloc.0
	IL_0037:  ldc.i4 1000
	IL_003c:  beq IL_0068
	IL_0041:  br IL_006e
	IL_0046:  ldstr "low"
	IL_004b:  ret
	IL_004c:  ldarg.1
	IL_004d:  ldc.i4.1
	IL_004e:  ble IL_0058
	IL_0053:  br IL_0078
	IL_0058:  ldstr "two"
	IL_005d:  ret
	IL_005e:  ldarg.1
	IL_005f:  ldc.i4.1
	IL_0060:  add
	IL_0061:  starg.s 1
	IL_0063:  br IL_0078
	IL_0068:  ldstr "far"
	IL_006d:  ret
	IL_006e:  ldarg.1
	IL_006f:  ldc.i4.1
	IL_0070:  sub
	IL_0071:  starg.s 1
	IL_0073:  br IL_0078
	IL_0078:  ldarg.1
	IL_0079:  stloc.1
	IL_007a:  ldloc.1
	IL_007b:  brfalse IL_0093
	IL_0080:  ldloc.1
	IL_0081:  ldc.i4.1
	IL_0082:  beq IL_00a4
	IL_0087:  ldloc.1
	IL_0088:  ldc.i4.7
	IL_0089:  beq IL_00b7
	IL_008e:  br IL_00b9
	IL_0093:  ldstr "red"
	IL_0098:  ldarg.0
	IL_0099:  box [mscorlib]System.Int32
	IL_009e:  call string string::Concat(object, object)
	IL_00a3:  ret
	IL_00a4:  ldarg.0
	IL_00a5:  ldarg.1
	IL_00a6:  add
	IL_00a7:  box [mscorlib]System.Int32
	IL_00ac:  ldstr "green"
	IL_00b1:  call string string::Concat(object, object)
	IL_00b6:  ret
	IL_00b7:  ldnull
	IL_00b8:  ret
	IL_00b9:  ldstr "none"
	IL_00be:  ldc.i4.s 0x78
	IL_00c0:  box [mscorlib]System.Char
	IL_00c5:  ldarg.1
	IL_00c6:  box [mscorlib]System.Int32
	IL_00cb:  call string string::Concat(object, object, object)
	IL_00d0:  ret
    }
    .method public static hidebysig
           default int32 Loops (int32 a, int32 b)  cil managed
    {
	.maxstack 3
	.locals init (
		int32	V_0,
		int32	V_1,
		int32	V_2,
		int32	V_3,
		int32[]	V_4,
		int32	V_5)
	IL_0000:  ldc.i4.0
	IL_0001:  stloc.0
	IL_0002:  ldc.i4.0
	IL_0003:  stloc.1
	IL_0004:  br IL_0057
	IL_0009:  ldloc.1
	IL_000a:  ldarg.1
	IL_000b:  bne.un IL_0015
	IL_0010:  br IL_0053
	IL_0015:  ldloc.1
	IL_0016:  stloc.2
	IL_0017:  ldloc.2
	IL_0018:  ldc.i4.7
	IL_0019:  bne.un IL_0023
	IL_001e:  br IL_0061
	IL_0023:  ldloc.0
	IL_0024:  ldloc.2
	IL_0025:  add
	IL_0026:  stloc.0
	IL_0027:  ldloc.2
	IL_0028:  ldc.i4.1
	IL_0029:  sub
	IL_002a:  dup
	IL_002b:  stloc.2
	IL_002c:  ldarg.1
	IL_002d:  bgt IL_0017
	IL_0032:  br IL_0043
	IL_0037:  ldloc.2
	IL_0038:  ldc.i4.3
	IL_0039:  bne.un IL_0043
	IL_003e:  br IL_0053
	IL_0043:  ldloc.2
	IL_0044:  ldc.i4.2
	IL_0045:  sub
	IL_0046:  call int32 class Note::Say(int32)
	IL_004b:  dup
	IL_004c:  stloc.2
	IL_004d:  ldc.i4.0
	IL_004e:  bgt IL_0037
	IL_0053:  ldloc.1
	IL_0054:  ldc.i4.1
	IL_0055:  add
	IL_0056:  stloc.1
	IL_0057:  ldloc.1
	IL_0058:  ldarg.0
	IL_0059:  blt IL_0009
	IL_005e:  ldloc.0
	IL_005f:  neg
	IL_0060:  stloc.0
	IL_0061:  ldc.i4.6
	IL_0062:  newarr [mscorlib]System.Int32
	IL_0067:  dup
	IL_0068:  ldtoken field valuetype '<PrivateImplementationDetails>'/'$ArrayType=24' '<PrivateImplementationDetails>'::'$field-8FEE6143880FCC57DD3A32BC3FCAB134A9D21B5B'
	IL_006d:  call void class [mscorlib]System.Runtime.CompilerServices.RuntimeHelpers::InitializeArray(class [mscorlib]System.Array, valuetype [mscorlib]System.RuntimeFieldHandle)
	IL_0072:  stloc.s 4
	IL_0074:  ldc.i4.0
	IL_0075:  stloc.s 5
	IL_0077:  br IL_0090
	IL_007c:  ldloc.s 4
	IL_007e:  ldloc.s 5
	IL_0080:  ldelem.i4
	IL_0081:  stloc.3
	IL_0082:  ldloc.0
	IL_0083:  ldc.i4.3
	IL_0084:  mul
	IL_0085:  ldloc.3
	IL_0086:  rem
	IL_0087:  ldloc.3
	IL_0088:  add
	IL_0089:  stloc.0
	IL_008a:  ldloc.s 5
	IL_008c:  ldc.i4.1
	IL_008d:  add
	IL_008e:  stloc.s 5
	IL_0090:  ldloc.s 5
	IL_0092:  ldloc.s 4
	IL_0094:  ldlen
	IL_0095:  conv.i4
	IL_0096:  blt IL_007c
	IL_009b:  ldloc.0
	IL_009c:  ret
    }
    .method public static hidebysig
           default int32 Handlers (int32 a, int32 b)  cil managed
    {
	.maxstack 4
	.locals init (
		int32	V_0,
		int32	V_1,
		int32	V_2,
		class [mscorlib]System.IndexOutOfRangeException	V_3)
	IL_0000:  ldc.i4.1
	IL_0001:  stloc.0
	IL_0002:  ldc.i4.0
	IL_0003:  stloc.1
	IL_0004:  br IL_0098
	.try {
	  .try {
	    .try {
	      IL_0009:  ldloc.0
	      IL_000a:  ldarg.0
	      IL_000b:  ldarg.1
	      IL_000c:  ldloc.1
	      IL_000d:  sub
	      IL_000e:  div
	      IL_000f:  call int32 class Note::Say(int32)
	      IL_0014:  add
	      IL_0015:  stloc.0
	      IL_0016:  ldloc.0
	      IL_0017:  ldc.i4.6
	      IL_0018:  ble IL_0022
	      IL_001d:  leave IL_009f
	      IL_0022:  ldloc.0
	      IL_0023:  ldc.i4.0
	      IL_0024:  bge IL_0030
	      IL_0029:  ldloc.0
	      IL_002a:  stloc.2
	      IL_002b:  leave IL_00a1
	      IL_0030:  ldloc.0
	      IL_0031:  ldc.i4.2
	      IL_0032:  newarr [mscorlib]System.Int32
	      IL_0037:  ldarg.0
	      IL_0038:  ldelem.i4
	      IL_0039:  add
	      IL_003a:  stloc.0
	      IL_003b:  leave IL_004f
	    }
	    catch class [mscorlib]System.DivideByZeroException {
	      IL_0040:  pop
	      IL_0041:  ldloc.0
	      IL_0042:  ldc.i4.2
	      IL_0043:  mul
	      IL_0044:  stloc.0
	      IL_0045:  leave IL_0094
	    }
	  }
	  finally  {
	    IL_004a:  ldloc.0
	    IL_004b:  ldc.i4.1
	    IL_004c:  add
	    IL_004d:  stloc.0
	    IL_004e:  endfinally
	  }
	  IL_004f:  ldc.i4.s 0x64
	  IL_0051:  call int32 class Note::Say(int32)
	  IL_0056:  pop
	  IL_0057:  leave IL_0094
	}
	filter {
	  IL_005c:  isinst [mscorlib]System.IndexOutOfRangeException
	  IL_0061:  stloc.3
	  IL_0062:  ldloc.3
	  IL_0063:  brtrue.s IL_006b
	  IL_0065:  ldc.i4.0
	  IL_0066:  br IL_0081
	  IL_006b:  ldarg.0
	  IL_006c:  ldc.i4.4
	  IL_006d:  ble IL_0080
	  IL_0072:  ldloc.3
	  IL_0073:  callvirt instance string class [mscorlib]System.Exception::get_Message()
	  IL_0078:  ldnull
	  IL_0079:  ceq
	  IL_007b:  ldc.i4.0
	  IL_007c:  ceq
	  IL_007e:  br.s IL_0081
	  IL_0080:  ldc.i4.0
	  IL_0081:  endfilter
	} {
	  IL_0083:  pop
	  IL_0084:  ldc.i4 200
	  IL_0089:  call int32 class Note::Say(int32)
	  IL_008e:  pop
	  IL_008f:  leave IL_0094
	}
	IL_0094:  ldloc.1
	IL_0095:  ldc.i4.1
	IL_0096:  add
	IL_0097:  stloc.1
	IL_0098:  ldloc.1
	IL_0099:  ldc.i4.3
	IL_009a:  blt IL_0009
	IL_009f:  ldloc.0
	IL_00a0:  ret
	IL_00a1:  ldloc.2
	IL_00a2:  ret
    }
    .method public static hidebysig
           default string Scopes (int32 a, int32 b)  cil managed
    {
	.maxstack 5
	.locals init (
		class [mscorlib]System.Collections.Generic.List`1<int32>	V_0,
		class [mscorlib]System.Collections.Generic.List`1<int32>	V_1,
		string	V_2,
		class Note	V_3,
		object	V_4,
		bool	V_5,
		int32	V_6,
		valuetype [mscorlib]System.Collections.Generic.List`1/Enumerator<int32>	V_7,
		string	V_8,
		object	V_9,
		int32	V_10)
	IL_0000:  newobj instance void class [mscorlib]System.Collections.Generic.List`1<int32>::'.ctor'()
	IL_0005:  stloc.1
	IL_0006:  ldloc.1
	IL_0007:  ldarg.0
	IL_0008:  callvirt instance void class [mscorlib]System.Collections.Generic.List`1<int32>::Add(!0)
	IL_000d:  ldloc.1
	IL_000e:  ldarg.1
	IL_000f:  callvirt instance void class [mscorlib]System.Collections.Generic.List`1<int32>::Add(!0)
	IL_0014:  ldloc.1
	IL_0015:  ldc.i4.3
	IL_0016:  callvirt instance void class [mscorlib]System.Collections.Generic.List`1<int32>::Add(!0)
	IL_001b:  ldloc.1
	IL_001c:  stloc.0
	IL_001d:  ldarg.0
	IL_001e:  ldc.i4.0
	IL_001f:  ble IL_002a
	IL_0024:  ldnull
	IL_0025:  br IL_002f
	IL_002a:  ldstr "x"
	IL_002f:  stloc.2
	IL_0030:  newobj instance void class Note::'.ctor'()
	IL_0035:  stloc.3
	.try {
	  IL_0036:  ldloc.0
	  IL_0037:  stloc.s 4
	  IL_0039:  ldc.i4.0
	  IL_003a:  stloc.s 5
	  .try {
	    IL_003c:  ldloc.s 4
	    IL_003e:  ldloca.s 5
	    IL_0040:  call void class [mscorlib]System.Threading.Monitor::Enter(object, [out] bool&)
	    IL_0045:  ldloc.0
	    IL_0046:  callvirt instance valuetype [mscorlib]System.Collections.Generic.List`1/Enumerator<!0> class [mscorlib]System.Collections.Generic.List`1<int32>::GetEnumerator()
	    IL_004b:  stloc.s 7
	    .try {
	      IL_004d:  br IL_0094
	      IL_0052:  ldloca.s 7
	      IL_0054:  call instance !0 valuetype [mscorlib]System.Collections.Generic.List`1/Enumerator<int32>::get_Current()
	      IL_0059:  stloc.s 6
	      IL_005b:  ldloc.s 6
	      IL_005d:  ldc.i4.2
	      IL_005e:  bne.un IL_0077
	      IL_0063:  ldloc.2
	      IL_0064:  dup
	      IL_0065:  brtrue IL_0070
	      IL_006a:  pop
	      IL_006b:  ldstr "two"
	      IL_0070:  stloc.s 8
	      IL_0072:  leave IL_0150
	      IL_0077:  ldloc.3
	      IL_0078:  dup
	      IL_0079:  ldfld int32 Note::Count
	      IL_007e:  ldloc.s 6
	      IL_0080:  add
	      IL_0081:  stfld int32 Note::Count
	      IL_0086:  ldloc.3
	      IL_0087:  dup
	      IL_0088:  callvirt instance int32 class Note::get_Size()
	      IL_008d:  ldc.i4.1
	      IL_008e:  add
	      IL_008f:  callvirt instance void class Note::set_Size(int32)
	      IL_0094:  ldloca.s 7
	      IL_0096:  call instance bool valuetype [mscorlib]System.Collections.Generic.List`1/Enumerator<int32>::MoveNext()
	      IL_009b:  brtrue IL_0052
	      IL_00a0:  leave IL_00b3
	    }
	    finally  {
	      IL_00a5:  ldloca.s 7
	      IL_00a7:  constrained. valuetype [mscorlib]System.Collections.Generic.List`1/Enumerator<int32>
	      IL_00ad:  callvirt instance void class [mscorlib]System.IDisposable::Dispose()
	      IL_00b2:  endfinally
	    }
	    IL_00b3:  leave IL_00c4
	  }
	  finally  {
	    IL_00b8:  ldloc.s 5
	    IL_00ba:  brfalse.s IL_00c3
	    IL_00bc:  ldloc.s 4
	    IL_00be:  call void class [mscorlib]System.Threading.Monitor::Exit(object)
	    IL_00c3:  endfinally
	  }
	  IL_00c4:  ldstr "s"
	  IL_00c9:  stloc.s 9
	  IL_00cb:  ldarg.1
	  IL_00cc:  ldc.i4.0
	  IL_00cd:  ble IL_00d5
	  IL_00d2:  ldloc.3
	  IL_00d3:  stloc.s 9
	  IL_00d5:  ldc.i4.6
	  IL_00d6:  newarr [mscorlib]System.Object
	  IL_00db:  dup
	  IL_00dc:  ldc.i4.0
	  IL_00dd:  ldloc.s 9
	  IL_00df:  isinst Note
	  IL_00e4:  ldnull
	  IL_00e5:  cgt.un
	  IL_00e7:  box [mscorlib]System.Boolean
	  IL_00ec:  stelem.ref
	  IL_00ed:  dup
	  IL_00ee:  ldc.i4.1
	  IL_00ef:  ldstr " "
	  IL_00f4:  stelem.ref
	  IL_00f5:  dup
	  IL_00f6:  ldc.i4.2
	  IL_00f7:  ldloc.3
	  IL_00f8:  ldfld int32 Note::Count
	  IL_00fd:  box [mscorlib]System.Int32
	  IL_0102:  stelem.ref
	  IL_0103:  dup
	  IL_0104:  ldc.i4.3
	  IL_0105:  ldloc.3
	  IL_0106:  callvirt instance int32 class Note::get_Size()
	  IL_010b:  box [mscorlib]System.Int32
	  IL_0110:  stelem.ref
	  IL_0111:  dup
	  IL_0112:  ldc.i4.4
	  IL_0113:  ldloc.2
	  IL_0114:  dup
	  IL_0115:  brtrue IL_0120
	  IL_011a:  pop
	  IL_011b:  ldstr "12"
	  IL_0120:  ldloca.s 10
	  IL_0122:  call bool int32::TryParse(string, [out] int32&)
	  IL_0127:  box [mscorlib]System.Boolean
	  IL_012c:  stelem.ref
	  IL_012d:  dup
	  IL_012e:  ldc.i4.5
	  IL_012f:  ldloc.s 10
	  IL_0131:  box [mscorlib]System.Int32
	  IL_0136:  stelem.ref
	  IL_0137:  call string string::Concat(object[])
	  IL_013c:  stloc.s 8
	  IL_013e:  leave IL_0150
	}
	finally  {
	  IL_0143:  ldloc.3
	  IL_0144:  brfalse IL_014f
	  IL_0149:  ldloc.3
	  IL_014a:  callvirt instance void class [mscorlib]System.IDisposable::Dispose()
	  IL_014f:  endfinally
	}
	IL_0150:  ldloc.s 8
	IL_0152:  ret
    }
  }
  .class private auto ansi abstract sealed beforefieldinit '<PrivateImplementationDetails>'
  	extends [mscorlib]System.Object
  {
    .custom instance void class [mscorlib]System.Runtime.CompilerServices.CompilerGeneratedAttribute::'.ctor'() =  (01 00 00 00 )
    .field  assembly static initonly  valuetype '<PrivateImplementationDetails>'/'$ArrayType=24' '$field-8FEE6143880FCC57DD3A32BC3FCAB134A9D21B5B' at D_00004000
  .class nested private sequential ansi sealed beforefieldinit '$ArrayType=24'
  	extends [mscorlib]System.ValueType
  {
    .pack 1
    .size 24
  }
  }
.data D_00004000 = bytearray (
	 04 00 00 00 08 00 00 00 0F 00 00 00 10 00 00 00
	 17 00 00 00 2A 00 00 00)

<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="shop.till" android:versionCode="42" android:versionName="4.2">
    <uses-sdk android:minSdkVersion="24" android:targetSdkVersion="29" />
    <uses-permission android:name="android.permission.INTERNET" />
    <application android:label="@string/app" android:debuggable="true">
        <activity android:name="shop.Main">
            <intent-filter>
                <action android:name="android.intent.action.MAIN" />
                <category android:name="android.intent.category.LAUNCHER" />
            </intent-filter>
            <intent-filter>
                <action android:name="android.intent.action.VIEW" />
                <data android:scheme="till" android:host="pay" android:pathPrefix="/now" />
            </intent-filter>
        </activity>
        <service android:name=".Sync" />
    </application>
</manifest>

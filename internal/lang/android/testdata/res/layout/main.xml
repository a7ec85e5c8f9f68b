<TextView xmlns:android="http://schemas.android.com/apk/res/android" android:id="@+id/greeting" android:text="@string/welcome" android:padding="3sp" />

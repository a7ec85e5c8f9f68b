<resources>
    <string name="app">Corner Till</string>
    <string name="welcome">Thanks for unlocking &amp; enjoy</string>
    <dimen name="gap">12.5dp</dimen>
    <color name="brand">#ff336699</color>
    <string-array name="coins"><item>penny</item><item>pound</item></string-array>
    <plurals name="items"><item quantity="one">an item</item><item quantity="other">items</item></plurals>
    <style name="Plain"><item name="android:textSize">@dimen/gap</item></style>
</resources>

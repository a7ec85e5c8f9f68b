<resources><string name="welcome">Merci, ça marche</string></resources>

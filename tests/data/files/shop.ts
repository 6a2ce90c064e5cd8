<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1">
<context>
    <name>Cart</name>
    <message>
        <location filename="cart.cpp" line="12"/>
        <source>Your cart</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>%1 has ordered &quot;%2&quot;.</source>
        <comment>summary</comment>
        <translation type="unfinished"/>
    </message>
    <message numerus="yes">
        <source>%n page(s)</source>
        <translation type="unfinished">
            <numerusform></numerusform>
        </translation>
    </message>
    <message>
        <source>Gone</source>
        <translation type="vanished"></translation>
    </message>
</context>
</TS>

.class Lshop/Logic;
.super Ljava/lang/Object;
.source "Logic.java"
# direct methods
.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    return-void
.end method
.method static floats(II)I
    .registers 9
    const/4 v0, 0x0
    int-to-double v2, p0
    int-to-double v4, p1
    div-double/2addr v2, v4
    int-to-float v1, p1
    const/high16 v4, 0x3f000000    # 0.5f
    mul-float/2addr v1, v4
    float-to-double v4, v1
    cmpg-double v1, v2, v4
    if-gez v1, :cond_4
    const/4 v1, 0x1
    :goto_0
    cmpl-double v6, v2, v4
    if-gez v6, :cond_0
    or-int/lit8 v1, v1, 0x2
    :cond_0
    cmpl-double v6, v2, v4
    if-eqz v6, :cond_1
    or-int/lit8 v1, v1, 0x4
    :cond_1
    cmpl-double v6, v2, v4
    if-gtz v6, :cond_2
    cmpg-double v6, v2, v4
    if-lez v6, :cond_2
    or-int/lit8 v1, v1, 0x8
    :cond_2
    cmpl-double v2, v2, v4
    if-ltz v2, :cond_3
    const/16 v0, 0x10
    :cond_3
    add-int/2addr v0, v1
    return v0
    :cond_4
    move v1, v0
    goto :goto_0
.end method
.method static handlers(II)I
    .registers 8
    const/4 v0, 0x1
    const/4 v1, 0x0
    move v5, v1
    :goto_0
    const/4 v1, 0x3
    if-ge v5, v1, :cond_0
    sub-int v1, p1, v5
    :try_start_0
    div-int v1, p0, v1
    invoke-static {v1}, Lshop/Note;->say(I)I
    :try_end_0
    .catch Ljava/lang/ArithmeticException; {:try_start_0 .. :try_end_0} :catch_0
    .catchall {:try_start_0 .. :try_end_0} :catchall_0
    move-result v1
    add-int/2addr v1, v0
    const/4 v0, 0x6
    if-le v1, v0, :cond_1
    add-int/lit8 v0, v1, 0x1
    :try_start_1
    invoke-static {v1}, Lshop/Note;->say(I)I
    :try_end_1
    .catch Ljava/lang/ArrayIndexOutOfBoundsException; {:try_start_1 .. :try_end_1} :catch_1
    .catch Ljava/lang/IllegalStateException; {:try_start_1 .. :try_end_1} :catch_3
    :cond_0
    :goto_1
    return v0
    :cond_1
    if-gez v1, :cond_2
    add-int/lit8 v2, v1, 0x1
    :try_start_2
    invoke-static {v1}, Lshop/Note;->say(I)I
    :try_end_2
    .catch Ljava/lang/ArrayIndexOutOfBoundsException; {:try_start_2 .. :try_end_2} :catch_6
    .catch Ljava/lang/IllegalStateException; {:try_start_2 .. :try_end_2} :catch_4
    move v0, v1
    goto :goto_1
    :cond_2
    const/4 v0, 0x2
    :try_start_3
    new-array v0, v0, [I
    aget v0, v0, p0
    :try_end_3
    .catch Ljava/lang/ArithmeticException; {:try_start_3 .. :try_end_3} :catch_7
    .catchall {:try_start_3 .. :try_end_3} :catchall_1
    add-int/2addr v1, v0
    add-int/lit8 v0, v1, 0x1
    :try_start_4
    invoke-static {v1}, Lshop/Note;->say(I)I
    const/16 v1, 0x64
    invoke-static {v1}, Lshop/Note;->say(I)I
    :goto_2
    add-int/lit8 v1, v5, 0x1
    move v5, v1
    goto :goto_0
    :catch_0
    move-exception v1
    move v1, v0
    :goto_3
    mul-int/lit8 v1, v1, 0x2
    add-int/lit8 v0, v1, 0x1
    invoke-static {v1}, Lshop/Note;->say(I)I
    :try_end_4
    .catch Ljava/lang/ArrayIndexOutOfBoundsException; {:try_start_4 .. :try_end_4} :catch_1
    .catch Ljava/lang/IllegalStateException; {:try_start_4 .. :try_end_4} :catch_3
    goto :goto_2
    :catch_1
    move-exception v1
    move v2, v0
    :goto_4
    move v0, v2
    :goto_5
    const/4 v2, 0x4
    if-ge p0, v2, :cond_3
    throw v1
    :catchall_0
    move-exception v1
    move-object v2, v1
    move v3, v0
    :goto_6
    add-int/lit8 v4, v3, 0x1
    :try_start_5
    invoke-static {v3}, Lshop/Note;->say(I)I
    throw v2
    :try_end_5
    .catch Ljava/lang/ArrayIndexOutOfBoundsException; {:try_start_5 .. :try_end_5} :catch_2
    .catch Ljava/lang/IllegalStateException; {:try_start_5 .. :try_end_5} :catch_5
    :catch_2
    move-exception v0
    move-object v1, v0
    move v2, v4
    goto :goto_4
    :cond_3
    const/16 v1, 0xc8
    invoke-static {v1}, Lshop/Note;->say(I)I
    goto :goto_2
    :catch_3
    move-exception v1
    move v4, v0
    :goto_7
    move v0, v4
    goto :goto_5
    :catch_4
    move-exception v0
    move-object v1, v0
    move v4, v2
    goto :goto_7
    :catch_5
    move-exception v0
    move-object v1, v0
    goto :goto_7
    :catch_6
    move-exception v0
    move-object v1, v0
    goto :goto_4
    :catchall_1
    move-exception v0
    move-object v2, v0
    move v3, v1
    goto :goto_6
    :catch_7
    move-exception v0
    goto :goto_3
.end method
.method static logical(II)Z
    .registers 7
    const/4 v1, 0x1
    const/4 v2, 0x0
    and-int/lit8 v0, p0, 0x1
    if-eqz v0, :cond_3
    move v3, v1
    :goto_0
    if-lez p1, :cond_4
    move v0, v1
    :goto_1
    xor-int/2addr v0, v3
    invoke-static {p0}, Lshop/Note;->say(I)I
    move-result v3
    const/4 v4, 0x2
    if-gt v3, v4, :cond_0
    invoke-static {p1}, Lshop/Note;->say(I)I
    move-result v3
    if-gez v3, :cond_1
    if-eqz v0, :cond_1
    :cond_0
    const/4 v0, 0x5
    if-eq p0, v0, :cond_1
    const/4 v0, 0x3
    if-ne p1, v0, :cond_2
    :cond_1
    const/4 v0, -0x2
    if-ne p0, v0, :cond_5
    :cond_2
    :goto_2
    return v1
    :cond_3
    move v3, v2
    goto :goto_0
    :cond_4
    move v0, v2
    goto :goto_1
    :cond_5
    move v1, v2
    goto :goto_2
.end method
.method static loops(II)I
    .registers 7
    const/4 v2, 0x0
    move v4, v2
    move v0, v2
    :goto_0
    if-ge v4, p0, :cond_7
    if-ne v4, p1, :cond_0
    :goto_1
    add-int/lit8 v4, v4, 0x1
    goto :goto_0
    :cond_0
    move v3, v4
    move v1, v0
    :goto_2
    const/4 v0, 0x7
    if-ne v3, v0, :cond_1
    :goto_3
    const/4 v0, 0x6
    new-array v3, v0, [I
    fill-array-data v3, :array_0
    array-length v4, v3
    move v0, v2
    :goto_4
    if-ge v0, v4, :cond_4
    aget v2, v3, v0
    mul-int/lit8 v1, v1, 0x3
    rem-int/2addr v1, v2
    add-int/2addr v1, v2
    add-int/lit8 v0, v0, 0x1
    goto :goto_4
    :cond_1
    const/4 v0, 0x5
    if-ne v3, v0, :cond_2
    move v0, v1
    goto :goto_1
    :cond_2
    add-int/2addr v1, v3
    add-int/lit8 v0, v3, -0x1
    if-gt v0, p1, :cond_6
    :cond_3
    add-int/lit8 v0, v0, -0x2
    invoke-static {v0}, Lshop/Note;->say(I)I
    move-result v0
    if-lez v0, :cond_5
    const/4 v3, 0x3
    if-ne v0, v3, :cond_3
    move v0, v1
    goto :goto_1
    :cond_4
    return v1
    :cond_5
    move v0, v1
    goto :goto_1
    :cond_6
    move v3, v0
    goto :goto_2
    :cond_7
    move v1, v0
    goto :goto_3
    :array_0
    .array-data 4
        0x4
        0x8
        0xf
        0x10
        0x17
        0x2a
    .end array-data
.end method
.method static order(II)I
    .registers 10
    const/4 v7, 0x2
    const/4 v4, 0x1
    const/4 v6, 0x3
    const/4 v1, 0x0
    const/4 v0, 0x4
    new-array v5, v0, [I
    invoke-static {p0}, Lshop/Note;->say(I)I
    move-result v0
    aput v0, v5, v1
    invoke-static {p1}, Lshop/Note;->say(I)I
    move-result v0
    aput v0, v5, v4
    const/4 v0, 0x5
    aput v0, v5, v7
    aput v1, v5, v6
    aget v2, v5, v1
    aget v3, v5, v4
    if-le p0, p1, :cond_0
    invoke-static {v4}, Lshop/Note;->say(I)I
    move-result v0
    :goto_0
    mul-int/2addr v0, v3
    add-int/2addr v0, v2
    aput v0, v5, v1
    invoke-static {v6}, Lshop/Note;->say(I)I
    move-result v0
    aget v2, v5, v0
    add-int/lit8 v2, v2, -0x1
    aput v2, v5, v0
    add-int/lit8 v0, p0, 0x1
    add-int v0, p1, p0
    mul-int/lit8 v2, p0, 0x2
    sub-int v3, v0, v2
    move v0, v1
    move v4, v3
    :goto_1
    if-ge v0, v6, :cond_1
    add-int v3, v4, v0
    add-int/lit8 v0, v0, 0x1
    move v4, v2
    move v2, v3
    goto :goto_1
    :cond_0
    invoke-static {v7}, Lshop/Note;->say(I)I
    move-result v0
    goto :goto_0
    :cond_1
    aget v0, v5, v1
    aget v1, v5, v6
    sub-int/2addr v0, v1
    add-int/lit8 v0, v0, 0x2
    mul-int v1, v4, v2
    add-int/2addr v0, v1
    add-int/lit8 v1, v2, 0x1
    add-int/2addr v0, v1
    return v0
.end method
.method static scopes(II)Ljava/lang/String;
    .registers 10
    const/4 v4, 0x3
    const/4 v7, 0x2
    new-instance v5, Ljava/util/ArrayList;
    new-array v1, v4, [Ljava/lang/Integer;
    const/4 v2, 0x0
    invoke-static {p0}, Ljava/lang/Integer;->valueOf(I)Ljava/lang/Integer;
    move-result-object v3
    aput-object v3, v1, v2
    const/4 v2, 0x1
    invoke-static {p1}, Ljava/lang/Integer;->valueOf(I)Ljava/lang/Integer;
    move-result-object v3
    aput-object v3, v1, v2
    invoke-static {v4}, Ljava/lang/Integer;->valueOf(I)Ljava/lang/Integer;
    move-result-object v2
    aput-object v2, v1, v7
    invoke-static {v1}, Ljava/util/Arrays;->asList([Ljava/lang/Object;)Ljava/util/List;
    move-result-object v1
    invoke-direct {v5, v1}, Ljava/util/ArrayList;-><init>(Ljava/util/Collection;)V
    new-instance v4, Lshop/Note;
    invoke-direct {v4}, Lshop/Note;-><init>()V
    if-lez p0, :cond_0
    const/4 v1, 0x0
    move-object v3, v1
    :goto_0
    monitor-enter v5
    :try_start_0
    invoke-interface {v5}, Ljava/util/List;->iterator()Ljava/util/Iterator;
    move-result-object v6
    :goto_1
    invoke-interface {v6}, Ljava/util/Iterator;->hasNext()Z
    move-result v1
    if-eqz v1, :cond_3
    invoke-interface {v6}, Ljava/util/Iterator;->next()Ljava/lang/Object;
    move-result-object v2
    move-object v0, v2
    check-cast v0, Ljava/lang/Integer;
    move-object v1, v0
    invoke-virtual {v1}, Ljava/lang/Integer;->intValue()I
    move-result v1
    if-ne v1, v7, :cond_2
    if-eqz v3, :cond_1
    move-object v1, v3
    :goto_2
    monitor-exit v5
    :try_end_0
    .catchall {:try_start_0 .. :try_end_0} :catchall_0
    :goto_3
    return-object v1
    :cond_0
    const-string v1, "x"
    move-object v3, v1
    goto :goto_0
    :cond_1
    :try_start_1
    const-string v1, "two"
    goto :goto_2
    :cond_2
    iget v1, v4, Lshop/Note;->count:I
    check-cast v2, Ljava/lang/Integer;
    invoke-virtual {v2}, Ljava/lang/Integer;->intValue()I
    move-result v2
    add-int/2addr v1, v2
    iput v1, v4, Lshop/Note;->count:I
    goto :goto_1
    :catchall_0
    move-exception v1
    monitor-exit v5
    :try_end_1
    .catchall {:try_start_1 .. :try_end_1} :catchall_0
    throw v1
    :cond_3
    :try_start_2
    monitor-exit v5
    :try_end_2
    .catchall {:try_start_2 .. :try_end_2} :catchall_0
    :try_start_3
    iget v1, v4, Lshop/Note;->count:I
    div-int/2addr v1, p1
    iput v1, v4, Lshop/Note;->count:I
    :try_end_3
    .catchall {:try_start_3 .. :try_end_3} :catchall_1
    iget v1, v4, Lshop/Note;->count:I
    invoke-static {v1}, Lshop/Note;->say(I)I
    if-lez p1, :cond_4
    move-object v1, v4
    :goto_4
    new-instance v2, Ljava/lang/StringBuilder;
    invoke-direct {v2}, Ljava/lang/StringBuilder;-><init>()V
    instance-of v1, v1, Lshop/Note;
    invoke-virtual {v2, v1}, Ljava/lang/StringBuilder;->append(Z)Ljava/lang/StringBuilder;
    move-result-object v1
    const-string v2, " "
    invoke-virtual {v1, v2}, Ljava/lang/StringBuilder;->append(Ljava/lang/String;)Ljava/lang/StringBuilder;
    move-result-object v1
    iget v2, v4, Lshop/Note;->count:I
    invoke-virtual {v1, v2}, Ljava/lang/StringBuilder;->append(I)Ljava/lang/StringBuilder;
    move-result-object v1
    invoke-virtual {v1}, Ljava/lang/StringBuilder;->toString()Ljava/lang/String;
    move-result-object v1
    goto :goto_3
    :catchall_1
    move-exception v1
    iget v2, v4, Lshop/Note;->count:I
    invoke-static {v2}, Lshop/Note;->say(I)I
    throw v1
    :cond_4
    const-string v1, "s"
    goto :goto_4
.end method
.method static switches(II)Ljava/lang/String;
    .registers 4
    mul-int/lit8 v0, p0, 0x25
    sparse-switch v0, :sswitch_data_0
    add-int/lit8 p1, p1, -0x1
    :cond_0
    :goto_0
    packed-switch p1, :pswitch_data_0
    new-instance v0, Ljava/lang/StringBuilder;
    invoke-direct {v0}, Ljava/lang/StringBuilder;-><init>()V
    const-string v1, "nonex"
    invoke-virtual {v0, v1}, Ljava/lang/StringBuilder;->append(Ljava/lang/String;)Ljava/lang/StringBuilder;
    move-result-object v0
    invoke-virtual {v0, p1}, Ljava/lang/StringBuilder;->append(I)Ljava/lang/StringBuilder;
    move-result-object v0
    invoke-virtual {v0}, Ljava/lang/StringBuilder;->toString()Ljava/lang/String;
    move-result-object v0
    :goto_1
    return-object v0
    :sswitch_0
    const-string v0, "low"
    goto :goto_1
    :sswitch_1
    const/4 v0, 0x1
    if-gt p1, v0, :cond_0
    :sswitch_2
    add-int/lit8 p1, p1, 0x1
    goto :goto_0
    :sswitch_3
    const-string v0, "far"
    goto :goto_1
    :pswitch_0
    new-instance v0, Ljava/lang/StringBuilder;
    invoke-direct {v0}, Ljava/lang/StringBuilder;-><init>()V
    const-string v1, "red"
    invoke-virtual {v0, v1}, Ljava/lang/StringBuilder;->append(Ljava/lang/String;)Ljava/lang/StringBuilder;
    move-result-object v0
    invoke-virtual {v0, p0}, Ljava/lang/StringBuilder;->append(I)Ljava/lang/StringBuilder;
    move-result-object v0
    invoke-virtual {v0}, Ljava/lang/StringBuilder;->toString()Ljava/lang/String;
    move-result-object v0
    goto :goto_1
    :pswitch_1
    new-instance v0, Ljava/lang/StringBuilder;
    invoke-direct {v0}, Ljava/lang/StringBuilder;-><init>()V
    add-int v1, p0, p1
    invoke-virtual {v0, v1}, Ljava/lang/StringBuilder;->append(I)Ljava/lang/StringBuilder;
    move-result-object v0
    const-string v1, "green"
    invoke-virtual {v0, v1}, Ljava/lang/StringBuilder;->append(Ljava/lang/String;)Ljava/lang/StringBuilder;
    move-result-object v0
    invoke-virtual {v0}, Ljava/lang/StringBuilder;->toString()Ljava/lang/String;
    move-result-object v0
    goto :goto_1
    :pswitch_2
    const/4 v0, 0x0
    goto :goto_1
    :sswitch_data_0
    .sparse-switch
        -0x6f -> :sswitch_3
        0x0 -> :sswitch_0
        0x25 -> :sswitch_0
        0x4a -> :sswitch_1
        0x6f -> :sswitch_2
        0x172 -> :sswitch_2
        0x3e8 -> :sswitch_3
    .end sparse-switch
    :pswitch_data_0
    .packed-switch 0x0
        :pswitch_0
        :pswitch_1
        :pswitch_2
    .end packed-switch
.end method
.method static wide(II)J
    .registers 8
    int-to-long v0, p0
    const-wide/32 v2, 0x7fffffff
    mul-long/2addr v0, v2
    const-wide/16 v2, 0x1
    add-int/lit8 v4, p1, 0x28
    shl-long/2addr v2, v4
    add-long/2addr v0, v2
    const-wide/16 v2, 0x5
    cmp-long v2, v0, v2
    if-lez v2, :cond_0
    const/4 v2, 0x3
    ushr-long/2addr v0, v2
    mul-int/lit8 v2, p0, 0x32
    int-to-byte v2, v2
    int-to-long v2, v2
    sub-long/2addr v0, v2
    :goto_0
    return-wide v0
    :cond_0
    const-wide/16 v2, 0x7
    const-wide/16 v4, 0x3
    div-long/2addr v0, v4
    sub-long v0, v2, v0
    int-to-char v2, p1
    int-to-long v2, v2
    add-long/2addr v0, v2
    ushr-int/lit8 v2, p0, 0x1c
    int-to-long v2, v2
    add-long/2addr v0, v2
    goto :goto_0
.end method
